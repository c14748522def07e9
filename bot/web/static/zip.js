// Packs a folder's files as a zip without compression, so that the server has one way in.
// The result refers to the files, and holds only their headers in memory.

const UTF8_NAMES = 0x800;
const FIRST_OF_1980 = 0x21;

const CRC = Uint32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});

async function checksum(file) {
  const reader = file.stream().getReader();
  let crc = -1;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const bytes = chunk.value;
    for (let at = 0; at < bytes.length; at++) crc = CRC[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  }
  return ~crc;
}

const short = (...values) => values.flatMap((value) => [value & 255, (value >>> 8) & 255]);
const long = (...values) => values.flatMap((value) => short(value, value >>> 16));

/** `files` is a list of `{ path, file }`: under 65,536 of them, and under 4 GiB. */
export async function zip(files) {
  const [body, index] = [[], []];
  let offset = 0;
  for (const { path, file } of files) {
    const name = new TextEncoder().encode(path);
    const common = [
      ...short(20, UTF8_NAMES, 0, 0, FIRST_OF_1980),
      ...long(await checksum(file), file.size, file.size),
      ...short(name.length, 0),
    ];
    const header = Uint8Array.of(...long(0x04034b50), ...common, ...name);
    const rest = [...short(0, 0, 0), ...long(0, offset), ...name];
    index.push(Uint8Array.of(...long(0x02014b50), ...short(20), ...common, ...rest));
    body.push(header, file);
    offset += header.length + file.size;
  }
  const size = index.reduce((sum, entry) => sum + entry.length, 0);
  const counts = short(0, 0, files.length, files.length);
  const end = Uint8Array.of(...long(0x06054b50), ...counts, ...long(size, offset), ...short(0));
  return new Blob([...body, ...index, end]);
}
