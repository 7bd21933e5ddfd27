#ifndef HOOKLINE_TOML_VEHICLE_BODY_HPP
#define HOOKLINE_TOML_VEHICLE_BODY_HPP

#include "sim/tuning.hpp"
#include "track/model.hpp"

namespace hookline {

// Gives a vehicle the hull of a model's body, with its underside where that of the vehicle's box
// was. If the model has wheels, the vehicle's move to where they are, at their old height.
void fit_body(VehicleSpec& vehicle, const Scene& model, const Transform& placement);

}  // namespace hookline

#endif
