// Synthesises the two chimes: a wait rises twice, and a finish settles.
import fs from 'node:fs';

const RATE = 22_050;
const CHIMES = {
  wait: [
    [0, 784],
    [0.13, 1047],
    [0.26, 1319],
  ],
  finish: [
    [0, 659],
    [0.16, 523],
  ],
};

function wave(notes) {
  const samples = Math.round(RATE * 0.8);
  const file = Buffer.alloc(44 + samples * 2);
  file.write('RIFF....WAVEfmt ');
  // Sizes; then PCM in one channel, its rates, and 16 bits in frames of 2 bytes.
  const fields = {
    4: file.length - 8,
    16: 16,
    20: 0x10001,
    24: RATE,
    28: RATE * 2,
    32: 0x100002,
    40: samples * 2,
  };
  for (const [offset, value] of Object.entries(fields)) file.writeUInt32LE(value, Number(offset));
  file.write('data', 36);
  for (let index = 0; index < samples; index += 1) {
    const tone = ([start, pitch], time = index / RATE - start) =>
      time < 0 ? 0 : Math.sin(2 * Math.PI * pitch * time) * Math.min(time * 200, 1) * Math.exp(-time * 11);
    file.writeInt16LE(Math.round(notes.reduce((sum, note) => sum + tone(note), 0) * 7000), 44 + index * 2);
  }
  return file;
}

export function writeSounds(folder) {
  fs.mkdirSync(folder, { recursive: true });
  for (const [name, notes] of Object.entries(CHIMES)) fs.writeFileSync(`${folder}/${name}.wav`, wave(notes));
}
