// The file system that Go's package os sees in the worker: dropped files, and those of the site. Go can read and link them, but not write.

import { readRange } from "./ranges.js";

/** @import {Content} from "./types.js" */

const WORKING = "/work";
const BLOCK = 1 << 20; // bytes fetched at once; Go's readers ask for far fewer
const CACHED_BLOCKS = 32;

/** @type {Map<string, Content>} By absolute path. */
const contents = new Map();
/** @type {Map<string, Set<string>>} The names in each folder. */
const folders = new Map([["/", new Set([WORKING.slice(1)])], [WORKING, new Set()]]);
/** @type {{content: Content, index: number, bytes: Uint8Array}[]} An LRU cache, with the most recent block last. */
const blocks = [];
/** @type {Map<number, {path: string, content: Content | undefined, position: number}>} */
const opened = new Map();
let descriptors = 2;

/** @param {string} path */
function resolve(path) {
  /** @type {string[]} */
  const parts = [];
  for (const part of (path.startsWith("/") ? path : `${WORKING}/${path}`).split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return "/" + parts.join("/");
}

/** @param {string} path */
function exists(path) {
  return contents.has(resolve(path)) || folders.has(resolve(path));
}

/** Adds files, by their paths from the working folder. @param {[string, Content][]} files */
export function add(files) {
  for (const [path, content] of files) {
    contents.set(resolve(path), content);
    let folder = "/";
    for (const name of resolve(path).split("/").slice(1)) {
      folders.set(folder, (folders.get(folder) ?? new Set()).add(name));
      folder = resolve(`${folder}/${name}`);
    }
  }
}

/** @param {Content} content @param {number} index */
async function load(content, index) {
  const start = index * BLOCK, end = Math.min(start + BLOCK, content.size);
  return content instanceof Blob ? new Uint8Array(await content.slice(start, end).arrayBuffer()) : readRange(content, start, end);
}

/** @param {string} code One of Node's error codes, which Go turns into an errno. */
const failure = (code) => Object.assign(new Error(code), { code });

/** @typedef {(error: Error | null, result?: unknown) => void} Done */

/** @param {Content | undefined} content Undefined for a folder. */
function status(content) {
  const unused = ["dev", "ino", "nlink", "uid", "gid", "rdev", "blksize", "blocks", "atimeMs", "mtimeMs", "ctimeMs"];
  const mode = content ? 0o100444 : 0o40555;
  return { ...Object.fromEntries(unused.map((name) => [name, 0])), mode, size: content?.size ?? 0, isDirectory: () => !content };
}

/** @param {string} path @param {Done} done */
function stat(path, done) {
  if (exists(path)) done(null, status(contents.get(resolve(path))));
  else done(failure("ENOENT"));
}

/** The part of Node's fs that Go needs. */
const calls = {
  constants: { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 },
  stat,
  lstat: stat,
  /** @param {number} fd @param {Done} done */
  fstat: (fd, done) => done(null, status(opened.get(fd)?.content)),
  /** @param {string} path @param {Done} done */
  readdir: (path, done) => done(null, [...folders.get(resolve(path)) ?? []]),
  /** Does nothing: adding a file creates its folders. @param {string} _path @param {number} _mode @param {Done} done */
  mkdir: (_path, _mode, done) => done(null),
  /** @param {string} from @param {string} to @param {Done} done */
  link(from, to, done) {
    const content = contents.get(resolve(from));
    if (!content || exists(to)) return done(failure(content ? "EEXIST" : "ENOENT"));
    add([[to, content]]);
    done(null);
  },
  /** @param {string} path @param {number} flags @param {number} _mode @param {Done} done */
  open(path, flags, _mode, done) {
    const content = contents.get(resolve(path));
    if (flags & ~calls.constants.O_DIRECTORY) return done(failure("EROFS"));
    if (!exists(path)) return done(failure("ENOENT"));
    if (flags && content) return done(failure("ENOTDIR"));
    opened.set(++descriptors, { path, content, position: 0 });
    done(null, descriptors);
  },
  /** @param {number} fd @param {Done} done */
  close(fd, done) {
    opened.delete(fd);
    done(null);
  },
  /** @param {number} fd @param {Uint8Array} buffer @param {number} offset @param {number} length @param {number | null} at @param {Done} done */
  read(fd, buffer, offset, length, at, done) {
    const file = opened.get(fd), content = file?.content;
    if (!content) return done(failure("EISDIR"));
    const start = at ?? file.position, index = Math.floor(start / BLOCK);
    if (start >= content.size) return done(null, 0);
    /** @param {Uint8Array} bytes */
    const copy = (bytes) => {
      blocks.push({ content, index, bytes });
      if (blocks.length > CACHED_BLOCKS) blocks.shift();
      const part = bytes.subarray(start % BLOCK, start % BLOCK + length);
      buffer.set(part, offset);
      if (at === null) file.position += part.length;
      done(null, part.length);
    };
    const cached = blocks.findIndex((block) => block.content === content && block.index === index);
    if (cached >= 0) copy(blocks.splice(cached, 1)[0].bytes);
    else load(content, index).then(copy, () => done(failure("EIO")));
  },
};

/** Puts the file system in place of wasm_exec.js's, which has no files. */
export function mount() {
  Object.assign(fs, calls);
  process.cwd = () => WORKING;
  path.resolve = resolve;
}
