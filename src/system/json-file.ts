import fs from 'node:fs';
import { parse, printParseErrorCode } from 'jsonc-parser';
import type { ParseError } from 'jsonc-parser';
import { unlessMissing } from './files';

type Encoding = 'utf8' | 'utf8-bom' | 'utf16le' | 'utf16be';

/** A JSON file as a person saved it, with what it takes to save it the same way again. */
export interface TextFile {
  text: string;
  encoding: Encoding;
}

const BOM = '\ufeff';

export function decodeText(bytes: Buffer): TextFile {
  const even = (): Buffer => Buffer.from(bytes.subarray(0, bytes.length & ~1));
  const strip = (text: string): string => (text.startsWith(BOM) ? text.slice(1) : text);
  // JSON starts with an ASCII character, so a zero byte gives UTF-16 away even without a mark.
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) {
    return { text: strip(even().toString('utf16le')), encoding: 'utf16le' };
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) {
    return { text: strip(even().swap16().toString('utf16le')), encoding: 'utf16be' };
  }
  const text = bytes.toString();
  if (!Buffer.from(text).equals(bytes)) {
    const line = text.slice(0, text.indexOf('\ufffd')).split('\n').length;
    throw new Error(`line ${line}: it is not UTF-8; save the file as UTF-8`);
  }
  return { text: strip(text), encoding: text.startsWith(BOM) ? 'utf8-bom' : 'utf8' };
}

export function encodeText({ text, encoding }: TextFile): Buffer {
  if (encoding === 'utf8') return Buffer.from(text);
  if (encoding === 'utf8-bom') return Buffer.from(BOM + text);
  const bytes = Buffer.from(BOM + text, 'utf16le');
  return encoding === 'utf16le' ? bytes : bytes.swap16();
}

export function readTextFile(file: string): TextFile | undefined {
  const stats = unlessMissing(() => fs.statSync(file));
  if (stats && !stats.isFile()) throw new Error('it is not a regular file');
  return stats && decodeText(fs.readFileSync(file));
}

/** Allows comments and trailing commas. An empty file is an empty object. Errors name the line. */
export function parseJsonObject(text: string): Record<string, unknown> {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split(/\r\n?|\n/).length;
    const cause = printParseErrorCode(error.error)
      .replace(/(?<=.)[A-Z]/g, ' $&')
      .toLowerCase();
    throw new Error(`line ${line}: ${cause}`);
  }
  if (typeof value !== 'object' || Array.isArray(value) || text.trim() === 'null') {
    throw new Error('line 1: it must hold one JSON object');
  }
  return value as Record<string, unknown>;
}
