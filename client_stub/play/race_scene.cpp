#include "play/race_scene.hpp"

#include <imgui.h>

#include "analysis/pose_playback.hpp"
#include "track/model.hpp"

namespace hookline {

RaceScene::RaceScene(std::shared_ptr<const Setup> setup, const Renderer& renderer)
    : views(1),
      setup_(std::move(setup)),
      renderer_(renderer),
      theme_(theme_named(setup_->track().theme)) {
  Mesh world;
  std::vector<Mesh> tiles;
  paint_road(world, tiles, *setup_, theme_);
  paint_landscape(world, *setup_->course, theme_);
  world_.load_in_patches(world);
  if (setup_->track().is_arena()) walls_ = wall_lines(setup_->track());
  sky_.load(sky_of(theme_));
  art_.emplace(*setup_, theme_, std::move(tiles));
}

Lens RaceScene::lens(std::size_t view) const {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  return {views[view].camera,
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
  paint_car(Painter(mesh, theme_.light), *setup_->cars[view.car].vehicle, shape, kCyan, 0);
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
  solid_.load(action_.solid);
  const std::size_t for_all_views = action_.translucent.size();
  clear_frame(theme_.horizon);
  for (std::size_t index = 0; index < views.size(); ++index) {
    View& view = views[index];
    if (!view.is_free) view.camera.chase(state.cars[view.car], setup_->course->scenery, seconds);
    Mesh anchors;
    art_->paint_anchors(state.cars[view.car], anchors);
    anchors_.load(anchors);
    action_.translucent.resize(for_all_views);
    paint_ghost(view, state.cars[view.car], action_.translucent);
    translucent_.load(action_.translucent);
    renderer_.draw(lens(index), theme_, sky_, {&solid_, &anchors_, &world_}, translucent_);
  }
}

}  // namespace hookline
