#include "play/race_scene.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/pose_playback.hpp"
#include "track/model.hpp"

namespace hookline {

RaceScene::RaceScene(std::shared_ptr<const Setup> setup, const Display& display)
    : views(1),
      setup_(std::move(setup)),
      display_(display),
      theme_(theme_named(setup_->track().theme)) {
  if (setup_->track().is_arena()) walls_ = wall_lines(setup_->track());
  sky_->load(sky_of(theme_));
  art_.emplace(*setup_, theme_, paint_world());
}

std::vector<Mesh> RaceScene::paint_world() {
  Mesh world;
  std::vector<Mesh> tiles;
  paint_road(world, tiles, *setup_, theme_, track_art_ ? track_art_->named("")->replaces : 0);
  paint_landscape(world, *setup_->course, theme_);
  world_->load_in_patches(world);
  return tiles;
}

void RaceScene::set_colours(std::span<const std::optional<Colour>> chosen) {
  const auto is_chosen = [&](Colour colour) {
    return std::ranges::any_of(chosen, [&](const std::optional<Colour>& each) {
      return each && each->hex() == colour.hex();
    });
  };
  std::size_t spare = 0;
  for (std::size_t seat = 0; seat < chosen.size(); ++seat) {
    while (!chosen[seat] && spare < 2 * kMaxSeats && is_chosen(seat_colour(spare))) ++spare;
    art_->colours[seat] = chosen[seat] ? *chosen[seat] : seat_colour(spare++);
  }
}

void RaceScene::set_art(std::shared_ptr<const Figures> track,
                        std::shared_ptr<const Figures> vehicles) {
  if (track && track->named("") == nullptr) track.reset();
  if (std::exchange(track_art_, track) != track) paint_world();
  vehicle_art_ = std::move(vehicles);
  for (std::size_t car = 0; car < setup_->cars.size(); ++car) {
    art_->is_modelled[car] =
        vehicle_art_ && vehicle_art_->named(setup_->cars[car].vehicle->spec.name) != nullptr;
  }
}

std::vector<PlacedMesh> RaceScene::place_meshes(const RaceState& state) const {
  std::vector<PlacedMesh> meshes;
  for (std::size_t index = 0; index < state.cars.size(); ++index) {
    const Car& car = state.cars[index];
    if (!art_->is_modelled[index] || car.is_out()) continue;
    const Vehicle& vehicle = *setup_->cars[index].vehicle;
    const Artwork::Figure& figure = *vehicle_art_->named(vehicle.spec.name);
    // The model stands on the ground, wherever the suspension holds its hull.
    const Transform body =
        Transform{basis_of(car.body.orientation), car.body.position} *
        Transform{{}, kUp * (-vehicle.ride_height - vehicle_art_->box_of(figure).low.y)};
    const float roll = art_->wheel_turn(index);
    const Transform rolled{
        {{1, 0, 0}, {0, std::cos(roll), std::sin(roll)}, {0, -std::sin(roll), std::cos(roll)}}};
    for (const auto& [transform, mesh, is_wheel] : figure.instances) {
      const Vec3 hub = transform(vehicle_art_->boxes[mesh].middle());
      const Transform steered{turned_about_up(hub.z > 0 ? -car.wheels.steering_angle : 0), hub};
      const bool turns = is_wheel != 0 && magnitude(hub.x) > 0.1F;
      meshes.push_back(
          {vehicle_art_.get(), mesh,
           body * (turns ? steered * rolled * Transform{{}, -hub} * transform : transform)});
    }
  }
  if (!track_art_) return meshes;
  for (const Artwork::Instance& instance : track_art_->named("")->instances)
    meshes.push_back({track_art_.get(), instance.mesh, instance.transform});
  return meshes;
}

Lens RaceScene::lens(std::size_t view) const {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const Camera& camera = views[view].camera;
  return {views[view].looks_back ? camera.looking_back() : camera,
          split_screen({0, 0, greater(size.x, 1), greater(size.y - bottom_margin, 1)}, view,
                       views.size())};
}

void RaceScene::paint_ghost(View& view, const Car& car, Mesh& mesh) const {
  view.ghost.reset();
  if (!ghost || !view.ghost_ticks || car.finished()) return;
  view.ghost = ghost->against(*setup_, car, *view.ghost_ticks);
  const Pose& pose = view.ghost->motion.pose;
  Car shape{.body = {pose.position, pose.orientation}};
  shape.wheels.travel.fill(kRestingTravel);
  const std::size_t first = mesh.size();
  const Vehicle& vehicle = *setup_->cars[view.car].vehicle;
  paint_car(Painter(mesh, theme_.light), vehicle.spec, vehicle.chassis.half_size, shape, kCyan, 0);
  // It fades near the camera, where it would hide the road.
  const float opacity =
      0.4F * clamp((length(pose.position - view.camera.position) - 2.5F) / 4, 0, 1);
  for (Vertex& vertex : std::span(mesh).subspan(first)) {
    vertex.colour = mix(vertex.colour, rgb(0xC8F6FF), 0.4F).faded(opacity);
  }
}

void RaceScene::draw(const RaceState& state, std::span<const Event> events, float seconds,
                     const Mesh& extras) {
  art_->advance(state, events, seconds);
  art_->paint(state, moment, action_);
  action_.solid.insert(action_.solid.end(), extras.begin(), extras.end());
  solid_->load(action_.solid);
  const std::size_t for_all_views = action_.translucent.size();
  display_.clear(theme_.horizon);
  Shot shot{lens(0),
            &theme_,
            sky_.get(),
            {solid_.get(), anchors_.get(), world_.get()},
            place_meshes(state),
            translucent_.get()};
  for (std::size_t index = 0; index < views.size(); ++index) {
    View& view = views[index];
    if (!view.is_free) view.camera.chase(state.cars[view.car], setup_->course->scenery, seconds);
    Mesh anchors;
    art_->paint_anchors(state.cars[view.car], anchors);
    anchors_->load(anchors);
    action_.translucent.resize(for_all_views);
    paint_ghost(view, state.cars[view.car], action_.translucent);
    translucent_->load(action_.translucent);
    shot.lens = lens(index);
    display_.draw(shot);
  }
}

}  // namespace hookline
