// Writes the fixtures with the reference library:
//   g++ generate.cpp $(pkg-config --cflags --libs OpenEXR) -o /tmp/generate && /tmp/generate
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfTiledOutputFile.h>
using namespace Imf;

const int width = 21, height = 37;
half r[height][width], g[height][width], b[height][width], a[height][width];
float luma[height][width], depth[height][width];
unsigned id[height][width], wide[32 * 601];

void write(const char *name, Header header, const FrameBuffer &frame, Compression compression) {
  header.compression() = compression;
  for (auto i = frame.begin(); i != frame.end(); ++i) header.channels().insert(i.name(), Channel(i.slice().type));
  if (header.hasTileDescription()) {
    TiledOutputFile file(name, header);
    file.setFrameBuffer(frame);
    return file.writeTile(0, 0);
  }
  OutputFile file(name, header);
  file.setFrameBuffer(frame);
  file.writePixels(header.dataWindow().size().y + 1);
}

int main() {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) { // exr_test.go has the same formulas
      r[y][x] = (x + y) / 64.f, g[y][x] = x / 8.f, b[y][x] = y / 8 / 4.f, a[y][x] = x / 4 % 2;
      luma[y][x] = y / 32.f, depth[y][x] = x / 3 * 1000.125f - y / 5, id[y][x] = x / 7 * 70000 + y / 9;
    }
  Imath::Box2i window({-3, 5}, {width - 4, height + 4});
  Header header(width, height, window);
  FrameBuffer all, grey, many;
  all.insert("R", Slice::Make(HALF, r, window));
  all.insert("G", Slice::Make(HALF, g, window));
  all.insert("B", Slice::Make(HALF, b, window));
  all.insert("A", Slice::Make(HALF, a, window));
  all.insert("Y", Slice::Make(FLOAT, luma, window));
  all.insert("depth.Z", Slice::Make(FLOAT, depth, window));
  all.insert("id", Slice::Make(UINT, id, window));
  grey.insert("Y", all["A"]);

  write("no.exr", header, all, NO_COMPRESSION);
  write("rle.exr", header, all, RLE_COMPRESSION);
  write("zips.exr", header, all, ZIPS_COMPRESSION);
  write("zip.exr", header, all, ZIP_COMPRESSION);
  write("piz.exr", header, all, PIZ_COMPRESSION);
  write("dwaa.exr", header, all, DWAA_COMPRESSION);
  write("dwab.exr", header, all, DWAB_COMPRESSION);
  write("pxr24.exr", header, grey, PXR24_COMPRESSION);
  Header upward = header, tiled = header;
  upward.lineOrder() = DECREASING_Y;
  write("upward.exr", upward, all, ZIP_COMPRESSION);
  tiled.setTileDescription(TileDescription(64, 64));
  write("tiled.exr", tiled, grey, ZIP_COMPRESSION);

  InputFile lossy("dwaa.exr");
  lossy.setFrameBuffer(all);
  lossy.readPixels(window.min.y, window.max.y);
  write("dwaa_as_decoded.exr", header, all, ZIP_COMPRESSION);

  // More than 2^14 distinct words in a chunk take PIZ's other wavelet.
  for (unsigned i = 0; i < 32 * 601; i++) wide[i] = i;
  Header large(601, 32);
  many.insert("Y", Slice::Make(UINT, wide, large.dataWindow()));
  write("piz_wide.exr", large, many, PIZ_COMPRESSION);
}
