#include "sim/physics/contacts.hpp"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include <algorithm>
#include <optional>

#include "sim/physics/bullet_math.hpp"

namespace hookline {
namespace {

constexpr float kSlack = 0.02F;   // covers what the solver may add to a tick's motion
constexpr float kFaceOn = 0.97F;  // cosine within which a normal counts as the face's own
constexpr float kParallel = 0.9999F;
constexpr float kSamePlane = 0.03F;  // metres

struct Closest {
  Vec3 on_second;  // from the first shape's centre
  Vec3 normal;     // from the second shape toward the first
  float distance = 0;
  Vec3 travel;  // of the first shape, up to the moment of `on_second`
};

// Working around the first shape's centre keeps precision far from the origin.
std::optional<Closest> closest(const Solid& first, const btConvexShape& second,
                               const btTransform& second_pose, Vec3 guess) {
  const btTransform pose = to_bullet(first.basis, {});
  const btConvexShape* shape = first.chassis->shape.get();
  const btVector3 local_guess = to_bullet(first.basis.to_local(guess));
  btGjkEpaSolver2::sResults found{};
  const bool apart =
      btGjkEpaSolver2::Distance(shape, pose, &second, second_pose, local_guess, found);
  if (!apart &&
      !btGjkEpaSolver2::Penetration(shape, pose, &second, second_pose, local_guess, found, false)) {
    return std::nullopt;
  }
  return Closest{from_bullet(found.witnesses[1]),
                 unit(first.basis.to_world(from_bullet(found.normal)), guess), found.distance};
}

// The same, but for where the two would meet within this tick, measured from where they are now.
// A corner that the car will clear by a little then has a normal across its path, and holds
// nothing, where the closest points of the moment would make a ramp of it.
std::optional<Closest> first_meeting(const Solid& first, const btConvexShape& second,
                                     btTransform second_pose, Vec3 velocity, float skins,
                                     Vec3 guess) {
  constexpr int kMostAdvances = 4;
  std::optional<Closest> found = closest(first, second, second_pose, guess);
  float elapsed = 0;
  for (int advance = 0; found && advance < kMostAdvances && found->distance - skins > kSlack;
       ++advance) {
    const float gap = found->distance - skins;
    const float closing = -dot(velocity, found->normal);
    if (gap >= closing * (kTickSeconds - elapsed)) break;
    elapsed += gap / closing;
    second_pose.getOrigin() -= to_bullet(velocity * (gap / closing));
    found = closest(first, second, second_pose, found->normal);
  }
  if (found) {
    found->distance -= dot(velocity, found->normal) * elapsed;
    found->travel = velocity * elapsed;
  }
  return found;
}

std::optional<Closest> meeting_with(const Solid& solid, const std::array<Vec3, 3>& corners,
                                    Vec3 outward) {
  const Vec3 centre = solid.body->position;
  const btTriangleShape triangle(to_bullet(corners[0] - centre), to_bullet(corners[1] - centre),
                                 to_bullet(corners[2] - centre));
  return first_meeting(solid, triangle, btTransform::getIdentity(), solid.body->velocity,
                       solid.chassis->skin, outward);
}

// A ball needs no search.
Closest nearest_to_ball(const Face& face, Vec3 centre, const std::array<Vec3, 3>& corners,
                        Vec3 outward) {
  Vec3 nearest = corners[0] - centre;
  if (face.is_under(centre)) {
    nearest = outward * dot(nearest, outward);
  } else {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec3 edge = corners[(i + 1) % 3] - corners[i];
      const Vec3 point =
          corners[i] - centre + edge * clamp(dot(centre - corners[i], edge) / length2(edge), 0, 1);
      if (length2(point) < length2(nearest)) nearest = point;
    }
  }
  return {nearest, unit(-nearest, outward), length(nearest)};
}

// For a chassis that has sunk into a face. The shortest way out of one triangle may be sideways,
// into its neighbour; the way out of the surface is along its normal.
Closest way_out(const Solid& solid, Vec3 normal, float centre_height) {
  const Vec3 local = solid.basis.to_local(normal);
  const Vec3 deepest =
      std::ranges::min(solid.chassis->core, {}, [&](Vec3 corner) { return dot(corner, local); });
  const float distance = centre_height + dot(deepest, local);
  return {solid.basis.to_world(deepest) - normal * distance, normal, distance};
}

// How far the chassis reaches from its centre along a unit direction.
float extent(const Solid& solid, Vec3 direction) {
  return lesser(dot(magnitudes(solid.basis.to_local(direction)), solid.chassis->half_size),
                solid.chassis->radius);
}

// The most that any point of the car can move against `normal` in this tick.
float travel(const Solid& solid, Vec3 normal) {
  const Vec3 sweep = solid.basis.to_local(cross(normal, solid.body->spin));
  return (dot(magnitudes(sweep), solid.chassis->half_size) - dot(solid.body->velocity, normal)) *
         kTickSeconds;
}

bool can_close(float gap, float travel) { return gap < greater(travel, 0) + kSlack; }

// Whether a box of half this size stays outside one of the face's edges for the whole tick.
bool passes_by(const Solid& solid, Vec3 size, const Face& face) {
  const Vec3 apart = solid.body->position - face.corner;
  const auto farthest = [&](Vec3 axis) {
    return dot(apart, axis) + dot(magnitudes(solid.basis.to_local(axis)), size) +
           greater(dot(solid.body->velocity, axis), 0) * kTickSeconds;
  };
  return farthest(face.u) < 0 || farthest(face.v) < 0 || farthest(-(face.u + face.v)) < -1;
}

// Every corner of the chassis that could reach the face, so that a flat side comes to rest flat.
void add_corner_contacts(const Solid& solid, const Face& face, Vec3 normal, float least_gap,
                         std::vector<Contact>& contacts) {
  const Body& body = *solid.body;
  const float centre_gap = dot(body.position - face.corner, normal) - solid.chassis->skin;
  for (const Vec3 corner : solid.chassis->core) {
    const Vec3 arm = solid.basis.to_world(corner);
    const float gap = centre_gap + dot(arm, normal);
    const float closing = -dot(body.velocity + cross(body.spin, arm), normal) * kTickSeconds;
    if (can_close(gap, closing) && face.is_under(body.position + arm)) {
      const Vec3 rim = solid.loose != nullptr ? arm - normal * solid.chassis->skin : arm;
      contacts.push_back({solid.car, kNoCar, rim, normal, greater(gap, least_gap)});
    }
  }
}

// Walls push at the height of the centre of mass, so that they turn a car but never trip it.
void keep_level(const Solid& solid, Contact& contact) {
  if (solid.loose != nullptr) return;
  if (magnitude(dot(contact.normal, solid.basis.up)) < 0.5F && magnitude(contact.normal.y) < 0.5F) {
    contact.arm = flat(contact.arm);
  }
}

}  // namespace

Vec3 size_within_a_tick(const Solid& solid) {
  const Vec3 half = solid.chassis->half_size;
  const Vec3 turn = magnitudes(solid.basis.to_local(solid.body->spin)) * kTickSeconds;
  return half + Vec3{turn.y * half.z + turn.z * half.y + kSlack,
                     turn.z * half.x + turn.x * half.z + kSlack,
                     turn.x * half.y + turn.y * half.x + kSlack};
}

void SceneryContacts::note(const Touch& touch) {
  const auto rank = [](const Touch& t) { return std::pair(t.on_edge, t.gap); };
  touches_.insert(std::ranges::upper_bound(touches_, rank(touch), {}, rank), touch);
}

void SceneryContacts::search(const Solid& solid, const Scenery& scenery, const Face& face) {
  const Vec3 centre = solid.body->position;
  const float height = dot(centre - face.corner, face.normal);
  const Vec3 outward = face.normal * sign(height);
  const bool is_ball = solid.chassis->is_ball();
  // More of a plane that already holds the car can only add corners.
  const auto same_plane = std::ranges::find_if(touches_, [&](const Touch& touch) {
    return !touch.on_edge && dot(touch.normal, outward) > kParallel &&
           magnitude(dot(centre + touch.point - face.corner, outward)) < kSamePlane / 2;
  });
  if (same_plane != touches_.end() && !is_ball) {
    return note({&face, same_plane->point, same_plane->arm, outward, same_plane->gap});
  }
  const std::array corners = scenery.corners(face);
  std::optional found = is_ball ? nearest_to_ball(face, centre, corners, outward)
                                : meeting_with(solid, corners, outward);
  if ((!found || found->distance <= 0) && face.is_under(centre)) {
    found = way_out(solid, outward, magnitude(height));
  }
  if (!found) return;
  const float gap = found->distance - solid.chassis->skin;
  if (!can_close(gap, travel(solid, found->normal))) return;
  const bool on_edge = dot(found->normal, outward) < kFaceOn;
  note({&face, found->on_second + found->travel, found->on_second,
        on_edge ? found->normal : outward, gap, on_edge});
}

bool SceneryContacts::find(const Solid& solid, const Scenery& scenery,
                           std::span<const Face* const> faces, std::vector<Contact>& contacts) {
  const Vec3 centre = solid.body->position;
  const Vec3 path = solid.body->velocity * kTickSeconds;
  const Vec3 size = size_within_a_tick(solid);
  const Bounds reach = Bounds::between(centre, centre + path).grown(solid.basis.bounding(size));
  bool in_reach = false;
  touches_.clear();
  to_search_.clear();
  for (const Face* face : faces) {
    if (!face->bounds.overlaps(reach)) continue;
    const float height = dot(centre - face->corner, face->normal);
    const Vec3 outward = face->normal * sign(height);
    if (!can_close(magnitude(height) - extent(solid, outward), travel(solid, outward))) continue;
    in_reach = true;
    // A corner that is the nearest to the plane, and stays over the face, needs no search.
    const Closest nearest = way_out(solid, outward, magnitude(height));
    const Vec3 foot = centre + nearest.on_second;
    if (nearest.distance > 0 && face->is_under(foot) && face->is_under(foot + path)) {
      const float gap = nearest.distance - solid.chassis->skin;
      if (can_close(gap, travel(solid, outward))) {
        note({face, nearest.on_second, nearest.on_second, outward, gap});
      }
    } else if (!passes_by(solid, size, *face)) {
      to_search_.push_back(face);
    }
  }
  if (!in_reach) return false;
  for (const Face* face : to_search_) search(solid, scenery, *face);

  const std::size_t first_contact = contacts.size();
  for (auto touch = touches_.begin(); touch != touches_.end(); ++touch) {
    // An edge that lies on or behind a plane that already holds the car is a seam, and the car
    // slides over it. This needs no knowledge of which triangles are neighbours.
    const bool is_covered = std::any_of(touches_.begin(), touch, [&](const Touch& earlier) {
      return dot(touch->point - earlier.point, earlier.normal) < kSamePlane &&
             (touch->on_edge || dot(touch->normal, earlier.normal) > kParallel);
    });
    if (!touch->on_edge && !solid.chassis->is_ball()) {
      // Their own gaps are exact, where a search on a large face can be millimetres too long.
      add_corner_contacts(solid, *touch->face, touch->normal, lesser(touch->gap, 0), contacts);
    }
    if (!is_covered) {
      contacts.push_back({solid.car, kNoCar, touch->arm, touch->normal, touch->gap});
    }
  }
  for (Contact& contact : std::span(contacts).subspan(first_contact)) keep_level(solid, contact);
  return true;
}

namespace {

float closing_of(const Solid& first, const Solid& second, Vec3 normal) {
  return travel(first, normal) + travel(second, -normal);
}

std::optional<Contact> contact_between(const Solid& first, const Solid& second) {
  const Vec3 apart = second.body->position - first.body->position;
  for (const Vec3 axis :
       {first.basis.left, first.basis.forward, second.basis.left, second.basis.forward}) {
    const Vec3 normal = axis * -sign(dot(apart, axis));
    const float gap = magnitude(dot(apart, axis)) - extent(first, axis) - extent(second, axis);
    if (!can_close(gap, closing_of(first, second, normal))) return std::nullopt;
  }
  const float skins = first.chassis->skin + second.chassis->skin;
  const auto found =
      first_meeting(first, *second.chassis->shape, to_bullet(second.basis, apart),
                    first.body->velocity - second.body->velocity, skins, unit(-apart));
  if (!found) return std::nullopt;
  return Contact{first.car, second.car, found->on_second, found->normal, found->distance - skins};
}

}  // namespace

void find_prop_contact(const Solid& first, const Solid& second, std::vector<Contact>& contacts) {
  constexpr float kLoft = 0.4F;
  std::optional contact = contact_between(first, second);
  if (!contact || !can_close(contact->gap, closing_of(first, second, contact->normal))) return;
  // A low car would get under a tall ball, and lift it more than drive it.
  if (first.loose == nullptr && second.chassis->is_ball() && magnitude(contact->normal.y) < 0.8F) {
    contact->normal = unit(times(contact->normal, {1, kLoft, 1}));
  }
  contact->arm += contact->normal * second.chassis->skin;
  if (!second.chassis->is_ball()) keep_level(first, *contact);
  contacts.push_back(*contact);
}

void find_car_contact(const Solid& first, const Solid& second, std::vector<Contact>& contacts) {
  const std::optional found = contact_between(first, second);
  if (!found) return;
  Contact contact = *found;
  const Vec3 apart = second.body->position - first.body->position;

  // Cars at about the same height shove each other sideways, and never climb.
  const Vec3 up = unit(first.basis.up + second.basis.up, kUp);
  if (magnitude(dot(apart, up)) <
      0.8F * (first.chassis->half_size.y + second.chassis->half_size.y)) {
    const Vec3 level = across(contact.normal, up);
    contact.normal =
        length2(level) > 0.1F ? unit(level) : unit(across(-apart, up), first.basis.left);
    contact.arm =
        mix(across(contact.arm, up), across(apart, up) * 0.5F, 0.5F) + up * (dot(apart, up) / 2);
  }
  if (can_close(contact.gap, closing_of(first, second, contact.normal)))
    contacts.push_back(contact);
}

}  // namespace hookline
