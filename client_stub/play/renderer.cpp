#include "play/renderer.hpp"

#include <array>
#include <deque>
#include <map>
#include <stdexcept>

#include "play/opengl.hpp"

namespace hookline {
namespace {

constexpr const char* kViewing = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 paint;
uniform vec3 eye;
uniform mat3 axes;  // right, up and ahead; the first two are divided by the view's half size
uniform vec4 fog;   // its colour, and its share per metre
// Places the vertex, and returns its share of fog.
float view(vec3 world) {
  const float near = 0.4, far = 900.0;
  vec3 seen = (world - eye) * axes;
  gl_Position = vec4(seen.xy, (seen.z * (far + near) - 2.0 * far * near) / (far - near), seen.z);
  float haze = min(length(world - eye) * fog.a, 1.0);
  return haze * haze;
})";

constexpr const char* kPlainVertices = R"(
out vec4 colour;
void main() { colour = vec4(mix(paint.rgb, fog.rgb, view(position)), paint.a); })";

constexpr const char* kPlainPixels = R"(
in vec4 colour;
out vec4 pixel;
void main() { pixel = colour; })";

constexpr const char* kTexturedVertices = R"(
layout(location = 2) in vec2 image_place;
uniform mat4x3 placement;
out vec4 colour;
out vec3 from_eye;
out vec2 place;
void main() {
  vec3 world = placement * vec4(position, 1.0);
  colour = vec4(paint.rgb, view(world));
  from_eye = world - eye;
  place = image_place;
})";

// Lit as Painter does it.
constexpr const char* kTexturedPixels = R"(
in vec4 colour;
in vec3 from_eye;
in vec2 place;
uniform sampler2D image;
uniform vec4 fog;
uniform vec4 light;  // toward the sun, and the ambient share
out vec4 pixel;
void main() {
  vec4 texel = texture(image, place);
  vec3 normal = normalize(cross(dFdx(from_eye), dFdy(from_eye)));
  if (texel.a < 0.5) discard;
  float lit = 0.75 * abs(dot(normal, light.xyz)) + 0.4 * abs(normal.y);
  pixel = vec4(mix(texel.rgb * colour.rgb * mix(light.a, 1.0, lit), fog.rgb, colour.a), 1.0);
})";

GLuint program_of(const char* vertices, const char* pixels) {
  const GLuint program = glCreateProgram();
  const auto attach = [&](GLenum kind, std::array<const char*, 3> source) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, source.size(), source.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  };
  attach(GL_VERTEX_SHADER, {kShaderPrelude, kViewing, vertices});
  attach(GL_FRAGMENT_SHADER, {kShaderPrelude, "", pixels});
  glLinkProgram(program);
  GLint is_linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
  if (is_linked == GL_FALSE)
    throw std::runtime_error("the graphics driver cannot compile the shaders");
  return program;
}

void stand_at(GLuint program, const Shot& shot, Vec3 eye, float fog_per_metre) {
  const Lens& lens = shot.lens;
  const std::array axes{lens.basis.left * (-1 / lens.half_width),
                        lens.basis.up * (1 / lens.half_height), lens.basis.forward};
  const Vec3 fog = shot.theme->horizon.shares();
  glUseProgram(program);
  glUniformMatrix3fv(glGetUniformLocation(program, "axes"), 1, GL_FALSE, &axes[0].x);
  glUniform3f(glGetUniformLocation(program, "eye"), eye.x, eye.y, eye.z);
  glUniform4f(glGetUniformLocation(program, "fog"), fog.x, fog.y, fog.z, fog_per_metre);
}

// A layout with its buffers, for vertices and for corners. It is bound when it has been made.
struct VertexArray {
  VertexArray() {
    glGenVertexArrays(1, &layout);
    glGenBuffers(2, buffers.data());
    glBindVertexArray(layout);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
  }
  ~VertexArray() {
    glDeleteBuffers(2, buffers.data());
    glDeleteVertexArrays(1, &layout);
  }
  VertexArray(const VertexArray&) = delete;
  VertexArray& operator=(const VertexArray&) = delete;

  static void describe(GLuint index, int count, GLenum type, int stride, std::size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
    const auto* place = reinterpret_cast<const void*>(offset);
    glVertexAttribPointer(index, count, type, GL_TRUE, stride, place);
    glEnableVertexAttribArray(index);
  }
  template <class Value>
  static void fill(GLenum buffer, const std::vector<Value>& values, GLenum use) {
    glBufferData(buffer, static_cast<GLsizeiptr>(values.size() * sizeof(Value)), values.data(),
                 use);
  }

  GLuint layout = 0;
  std::array<GLuint, 2> buffers{};
};

class GlShapes final : public Shapes {
 public:
  GlShapes() {
    VertexArray::describe(0, 3, GL_FLOAT, sizeof(Vertex), 0);
    VertexArray::describe(1, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, colour));
  }

  void load(const Mesh& mesh) override {
    glBindBuffer(GL_ARRAY_BUFFER, array_.buffers[0]);
    VertexArray::fill(GL_ARRAY_BUFFER, mesh, GL_DYNAMIC_DRAW);
    patches_ = {{0, static_cast<int>(mesh.size()), {}, 4 * kMaxCoordinate}};
  }

  void load_in_patches(const Mesh& mesh) override {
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

  static void draw(const Shapes* shapes, const Lens& lens, float farthest) {
    if (shapes == nullptr) return;
    const auto& self = static_cast<const GlShapes&>(*shapes);
    glBindVertexArray(self.array_.layout);
    for (const Patch& patch : self.patches_) {
      if (patch.count > 0 && lens.sees(patch.centre, patch.radius, farthest))
        glDrawArrays(GL_TRIANGLES, patch.first, patch.count);
    }
  }

 private:
  struct Patch {
    int first = 0;
    int count = 0;
    Vec3 centre;
    float radius = 0;
  };

  VertexArray array_;
  std::vector<Patch> patches_;
};

class GlFigures final : public Figures {
 public:
  GlFigures(std::shared_ptr<const Artwork> source, std::span<const Pixels> images)
      : Figures(std::move(source)), textures_(images.size() + 1) {
    glGenTextures(static_cast<int>(textures_.size()), textures_.data());
    const Pixels white{1, 1, {255, 255, 255, 255}};
    for (std::size_t index = 0; index < textures_.size(); ++index) {
      const Pixels& image = index == 0 ? white : images[index - 1];
      glBindTexture(GL_TEXTURE_2D, textures_[index]);
      glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, image.width, image.height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, image.rgba.data());
      glGenerateMipmap(GL_TEXTURE_2D);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    }
    using Corner = Artwork::Vertex;
    for (const Artwork::Mesh& mesh : art->meshes) {
      first_arrays_.push_back(arrays_.size());
      for (const Artwork::Part& part : mesh) {
        arrays_.emplace_back();
        VertexArray::describe(0, 3, GL_FLOAT, sizeof(Corner), 0);
        VertexArray::describe(1, 4, GL_UNSIGNED_BYTE, sizeof(Corner), offsetof(Corner, colour));
        VertexArray::describe(2, 2, GL_FLOAT, sizeof(Corner), offsetof(Corner, place));
        VertexArray::fill(GL_ARRAY_BUFFER, part.vertices, GL_STATIC_DRAW);
        VertexArray::fill(GL_ELEMENT_ARRAY_BUFFER, part.corners, GL_STATIC_DRAW);
      }
    }
    glBindVertexArray(0);
  }
  ~GlFigures() override { glDeleteTextures(static_cast<int>(textures_.size()), textures_.data()); }
  GlFigures(const GlFigures&) = delete;
  GlFigures& operator=(const GlFigures&) = delete;

  void draw(std::uint32_t mesh) const {
    for (std::size_t array = first_arrays_[mesh]; const Artwork::Part& part : art->meshes[mesh]) {
      glBindVertexArray(arrays_[array++].layout);
      glBindTexture(GL_TEXTURE_2D, textures_[part.image + 1]);
      glDrawElements(GL_TRIANGLES, static_cast<int>(part.corners.size()), GL_UNSIGNED_INT, nullptr);
    }
  }

 private:
  std::vector<GLuint> textures_;  // a white one, and then the art's
  std::deque<VertexArray> arrays_;
  std::vector<std::size_t> first_arrays_;  // of each mesh
};

}  // namespace

Renderer::Renderer()
    : plain_(program_of(kPlainVertices, kPlainPixels)),
      textured_(program_of(kTexturedVertices, kTexturedPixels)) {}

Renderer::~Renderer() {
  glDeleteProgram(plain_);
  glDeleteProgram(textured_);
}

std::unique_ptr<Shapes> Renderer::new_shapes() { return std::make_unique<GlShapes>(); }

std::unique_ptr<Figures> Renderer::load(std::shared_ptr<const Artwork> art,
                                        std::span<const Pixels> images) {
  return std::make_unique<GlFigures>(std::move(art), images);
}

void Renderer::clear(Colour colour) {
  const Vec3 shares = colour.shares();
  glClearColor(shares.x, shares.y, shares.z, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Renderer::draw_meshes(const Shot& shot) const {
  if (shot.meshes.empty()) return;
  const auto& [sun, ambient] = shot.theme->light;
  stand_at(textured_, shot, shot.lens.eye, 1 / shot.theme->fog_distance);
  glUniform4f(glGetUniformLocation(textured_, "light"), sun.x, sun.y, sun.z, ambient);
  const GLint placement = glGetUniformLocation(textured_, "placement");
  for (const auto& [figures, mesh, transform] : shot.meshes) {
    const Box box = figures->boxes[mesh];
    const auto& [left, up, forward] = transform.axes;
    const float scale = root(greater(length2(left), greater(length2(up), length2(forward))));
    if (!shot.lens.sees(transform(box.middle()), scale * length(box.high - box.low) / 2,
                        shot.theme->fog_distance))
      continue;
    glUniformMatrix4x3fv(placement, 1, GL_FALSE, &left.x);
    static_cast<const GlFigures*>(figures)->draw(mesh);
  }
}

void Renderer::draw(const Shot& shot) const {
  const ImGuiIO& io = ImGui::GetIO();
  const auto pixels = [&](float units) {
    return nearest_int(units * io.DisplayFramebufferScale.x);
  };
  const Lens& lens = shot.lens;
  const Viewport& port = lens.viewport;
  const float farthest = shot.theme->fog_distance;
  glViewport(pixels(port.x), pixels(io.DisplaySize.y - port.y - port.height), pixels(port.width),
             pixels(port.height));
  glDisable(GL_BLEND);
  stand_at(plain_, shot, {}, 0);
  GlShapes::draw(shot.sky, lens, kMaxCoordinate);
  glEnable(GL_DEPTH_TEST);
  draw_meshes(shot);
  stand_at(plain_, shot, lens.eye, 1 / farthest);
  for (const Shapes* solid : shot.solids) GlShapes::draw(solid, lens, farthest);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glDepthMask(GL_FALSE);
  GlShapes::draw(shot.translucent, lens, farthest);
  glDepthMask(GL_TRUE);
  glDisable(GL_DEPTH_TEST);
  glBindVertexArray(0);
}

}  // namespace hookline
