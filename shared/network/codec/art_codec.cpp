#include "codec/art_codec.hpp"

#include "protocol/art_generated.h"
#include "protocol/buffers.hpp"
#include "protocol/compression.hpp"
#include "sim/tuning.hpp"

namespace hookline {

Bytes pack_art(const Artwork& art) {
  flatbuffers::FlatBufferBuilder b;
  const auto meshes = store_tables(b, art.meshes, [&](const Artwork::Mesh& mesh) {
    return fb::CreateArtMesh(b, store_tables(b, mesh, [&](const Artwork::Part& part) {
                               const auto vertices = store_structs<fb::ArtVertex>(b, part.vertices);
                               return fb::CreateArtPart(b, vertices, b.CreateVector(part.corners),
                                                        part.image);
                             }));
  });
  const auto images = store_tables(
      b, art.images, [&](const Bytes& file) { return fb::CreateArtImageDirect(b, &file); });
  const auto figures = store_tables(b, art.figures, [&](const Artwork::Figure& figure) {
    const auto instances = store_structs<fb::ArtInstance>(b, figure.instances);
    return fb::CreateArtFigure(b, b.CreateString(figure.name), instances, figure.replaces);
  });
  Bytes packed = compress(finished(b, fb::CreateArt(b, meshes, images, figures)));
  if (packed.size() > kMaxPackedArtBytes || art.meshes.size() > kMaxArtParts) {
    refuse("the art is past the limits of ", kMaxPackedArtBytes >> 20U, " MiB when compressed, or ",
           kMaxArtParts, " meshes");
  }
  return packed;
}

Artwork unpack_art(ByteSpan packed) {
  const Bytes table = decompress(packed, kMaxArtBytes + (4U << 20U));
  const auto& stored = verified<fb::Art>(table);
  Artwork art;
  art.meshes = load_tables(stored.meshes(), kMaxArtParts, [&](const fb::ArtMesh& mesh) {
    return load_tables(mesh.parts(), kMaxArtParts, [&](const fb::ArtPart& given) {
      Artwork::Part part{load_structs<Artwork::Vertex>(given.vertices()),
                         load_structs<std::uint32_t>(given.corners()), given.image()};
      art.count_in(part);
      return part;
    });
  });
  for (const fb::ArtImage* image : *stored.images()) {
    const std::size_t next = art.images.size();
    if (std::cmp_not_equal(art.add_image(load_structs<std::uint8_t>(image->bytes())), next)) {
      refuse("an image of the art is empty or repeated");
    }
  }
  art.figures = load_tables(stored.figures(), kMaxSpecs, [&](const fb::ArtFigure& figure) {
    if (figure.instances()->size() > kMaxArtInstances) refuse("the art has too many instances");
    return Artwork::Figure{load_text(figure.name()),
                           load_structs<Artwork::Instance>(figure.instances()), figure.replaces()};
  });
  art.check();
  return art;
}

}  // namespace hookline
