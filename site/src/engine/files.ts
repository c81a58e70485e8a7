// Files in memory, behind as much of Node's fs as Go's syscall package needs for the command.

import type { Files } from "./protocol";

type Callback = (error: unknown, result?: unknown) => void;

const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024 };
const folderMode = 0o40777;
const fileMode = 0o100666;
const unusedFields = ["dev", "nlink", "uid", "gid", "rdev", "blksize", "blocks", "atimeMs", "mtimeMs", "ctimeMs"];

function fail(code: string): never {
  throw Object.assign(new Error(code), { code });
}

/** Turns a function into one that hands its result, or what it throws, to a last argument. */
function withCallback(operation: (...args: never[]) => unknown) {
  return (...args: unknown[]) => {
    const callback = args.pop() as Callback;
    let outcome: Parameters<Callback>;
    try {
      outcome = [null, operation(...(args as never[]))];
    } catch (error) {
      outcome = [error];
    }
    callback(...outcome);
  };
}

/** Returns an fs that reads and changes `files`. Descriptor 0 reads the file "stdin", and 1 and 2 go to `print`. */
export function fileSystem(files: Files, print: (descriptor: number, bytes: Uint8Array) => void) {
  const folders = new Set([".", "/"]);
  const opened = [{ path: "stdin", at: 0 }, undefined, undefined];
  const inodes: string[] = [];
  const contents = (path: string) => files.get(path) ?? fail("ENOENT");
  const cursor = (descriptor: number) => opened[descriptor] ?? fail("EBADF");

  function stat(path: string) {
    const isFolder = folders.has(path);
    return {
      ...Object.fromEntries(unusedFields.map((field) => [field, 0])),
      size: isFolder ? 0 : contents(path).length,
      ino: inodes.indexOf(path) + 1 || inodes.push(path),
      mode: isFolder ? folderMode : fileMode,
      isDirectory: () => isFolder,
    };
  }

  function open(path: string, flags: number) {
    if (flags & constants.O_CREAT) files.set(path, new Uint8Array());
    contents(path);
    return opened.push({ path, at: 0 }) - 1;
  }

  function read(descriptor: number, buffer: Uint8Array) {
    const file = cursor(descriptor);
    const bytes = contents(file.path).subarray(file.at, file.at + buffer.length);
    buffer.set(bytes);
    file.at += bytes.length;
    return bytes.length;
  }

  function write(descriptor: number, bytes: Uint8Array) {
    const { path } = cursor(descriptor);
    const before = contents(path);
    const after = new Uint8Array(before.length + bytes.length);
    after.set(before);
    after.set(bytes, before.length);
    files.set(path, after);
    return bytes.length;
  }

  function rename(from: string, to: string) {
    files.set(to, contents(from));
    files.delete(from);
  }

  const operations = {
    open,
    read,
    write,
    rename,
    stat,
    lstat: stat,
    fstat: (descriptor: number) => stat(cursor(descriptor).path),
    mkdir: (path: string) => folders.add(path),
    unlink: (path: string) => files.delete(path),
    fsync: cursor,
    close: cursor,
  };
  return {
    ...Object.fromEntries(Object.entries(operations).map(([name, operation]) => [name, withCallback(operation)])),
    constants,
    writeSync(descriptor: number, bytes: Uint8Array) {
      print(descriptor, bytes);
      return bytes.length;
    },
  };
}
