#include "play/renderer.hpp"

#include <epoxy/gl.h>
#include <imgui.h>

#include <array>
#include <cmath>
#include <map>
#include <stdexcept>

namespace hookline {
namespace {

constexpr const char* kVertexShader = R"(#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 paint;
uniform vec3 eye;
uniform mat3 axes;  // right, up and ahead; the first two are divided by the view's half size
uniform vec4 fog;   // its colour, and its share per metre
out vec4 colour;
void main() {
  const float near = 0.4, far = 900.0;
  vec3 seen = (position - eye) * axes;
  gl_Position = vec4(seen.xy, (seen.z * (far + near) - 2.0 * far * near) / (far - near), seen.z);
  float haze = min(length(position - eye) * fog.a, 1.0);
  colour = vec4(mix(paint.rgb, fog.rgb, haze * haze), paint.a);
})";

constexpr const char* kFragmentShader = R"(#version 330 core
in vec4 colour;
out vec4 pixel;
void main() { pixel = colour; })";

void attach(GLuint program, GLenum kind, const char* source) {
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

}  // namespace

// A wide view gives up a little height, or its sides would stretch too much.
Lens::Lens(const Camera& camera, Viewport port)
    : viewport(port),
      eye(camera.position),
      basis(basis_of(facing(camera.forward))),
      half_height(std::tan(camera.field_of_view / 2) *
                  root(root(16.0F / 9 * port.height / port.width))),
      half_width(half_height * port.width / port.height) {}

std::optional<Vec3> Lens::project(Vec3 point) const {
  if (!sees(point, 0, kMaxCoordinate)) return std::nullopt;
  const Vec3 seen = basis.to_local(point - eye);
  return Vec3{viewport.x + viewport.width / 2 * (1 - seen.x / (seen.z * half_width)),
              viewport.y + viewport.height / 2 * (1 - seen.y / (seen.z * half_height)), seen.z};
}

bool Lens::sees(Vec3 centre, float radius, float farthest) const {
  const Vec3 seen = basis.to_local(centre - eye);
  return length(seen) - radius < farthest &&
         magnitude(seen.x) - seen.z * half_width < radius * root(1 + square(half_width)) &&
         magnitude(seen.y) - seen.z * half_height < radius * root(1 + square(half_height));
}

Model::Model() {
  glGenVertexArrays(1, &layout_);
  glGenBuffers(1, &buffer_);
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), nullptr);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
  const auto* colour = reinterpret_cast<const void*>(offsetof(Vertex, colour));
  glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex), colour);
  glEnableVertexAttribArray(0);
  glEnableVertexAttribArray(1);
}

Model::~Model() {
  glDeleteBuffers(1, &buffer_);
  glDeleteVertexArrays(1, &layout_);
}

void Model::load(const Mesh& mesh) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(mesh.size() * sizeof(Vertex)), mesh.data(),
               GL_DYNAMIC_DRAW);
  patches_ = {{0, static_cast<int>(mesh.size()), {}, 4 * kMaxCoordinate}};
}

void Model::load_in_patches(const Mesh& mesh) {
  constexpr float kPatchSize = 70;
  std::map<std::pair<int, int>, Mesh> cells;
  for (auto triangle = mesh.begin(); triangle != mesh.end(); triangle += 3) {
    Mesh& cell = cells[{nearest_int(triangle->position.x / kPatchSize),
                        nearest_int(triangle->position.z / kPatchSize)}];
    cell.insert(cell.end(), triangle, triangle + 3);
  }
  Mesh sorted;
  std::vector<Patch> patches;
  for (const auto& [place, cell] : cells) {
    Vec3 low = cell.front().position;
    Vec3 high = low;
    for (const Vertex& vertex : cell) {
      low = lesser(low, vertex.position);
      high = greater(high, vertex.position);
    }
    patches.push_back({static_cast<int>(sorted.size()), static_cast<int>(cell.size()),
                       mix(low, high, 0.5F), length(high - low) / 2});
    sorted.insert(sorted.end(), cell.begin(), cell.end());
  }
  load(sorted);
  patches_ = std::move(patches);
}

void Model::draw(const Lens& lens, float farthest) const {
  glBindVertexArray(layout_);
  for (const Patch& patch : patches_) {
    if (patch.count > 0 && lens.sees(patch.centre, patch.radius, farthest)) {
      glDrawArrays(GL_TRIANGLES, patch.first, patch.count);
    }
  }
}

Renderer::Renderer() : program_(glCreateProgram()) {
  attach(program_, GL_VERTEX_SHADER, kVertexShader);
  attach(program_, GL_FRAGMENT_SHADER, kFragmentShader);
  glLinkProgram(program_);
  GLint is_linked = GL_FALSE;
  glGetProgramiv(program_, GL_LINK_STATUS, &is_linked);
  if (is_linked == GL_FALSE) {
    throw std::runtime_error("the graphics driver cannot compile OpenGL 3.3 shaders");
  }
}

Renderer::~Renderer() { glDeleteProgram(program_); }

void Renderer::draw(const Lens& lens, const Theme& theme, const Model& sky,
                    std::initializer_list<const Model*> solids, const Model& translucent) const {
  const ImGuiIO& io = ImGui::GetIO();
  const auto pixels = [&](float units) {
    return nearest_int(units * io.DisplayFramebufferScale.x);
  };
  const Viewport& port = lens.viewport;
  glViewport(pixels(port.x), pixels(io.DisplaySize.y - port.y - port.height), pixels(port.width),
             pixels(port.height));
  glUseProgram(program_);
  const std::array axes{lens.basis.left * (-1 / lens.half_width),
                        lens.basis.up * (1 / lens.half_height), lens.basis.forward};
  glUniformMatrix3fv(glGetUniformLocation(program_, "axes"), 1, GL_FALSE, &axes[0].x);
  const auto stand_at = [&](Vec3 eye, float fog_per_metre) {
    const Vec3 fog = theme.horizon.shares();
    glUniform3f(glGetUniformLocation(program_, "eye"), eye.x, eye.y, eye.z);
    glUniform4f(glGetUniformLocation(program_, "fog"), fog.x, fog.y, fog.z, fog_per_metre);
  };

  stand_at({}, 0);
  sky.draw(lens, kMaxCoordinate);
  stand_at(lens.eye, 1 / theme.fog_distance);
  glEnable(GL_DEPTH_TEST);
  for (const Model* solid : solids) solid->draw(lens, theme.fog_distance);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glDepthMask(GL_FALSE);
  translucent.draw(lens, theme.fog_distance);
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
  glDisable(GL_DEPTH_TEST);
}

void clear_frame(Colour colour) {
  const Vec3 shares = colour.shares();
  glClearColor(shares.x, shares.y, shares.z, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

}  // namespace hookline
