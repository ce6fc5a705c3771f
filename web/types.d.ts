// What passes between the page, the worker and cmd/demo. The Go types in internal/tool/viewer and its packages describe the fields.

export type Point = [number, number, number];

/** A file's bytes, or where to ask for parts of them. */
export type Content = Blob | Remote;
/** A file of the site that is read in ranges. Its version is the headers of the first response. */
export type Remote = { url: string; size: number; version?: Headers; whole?: Promise<Blob> };
export type Files = [path: string, content: Content][];

/** site.json, which `scarp site` writes. */
export interface Site {
  scene: string;
  view: string;
  files: Record<string, number>;
  wasm: number;
}

export interface Request {
  input?: string;
  example?: string;
  sets?: string[];
  eye?: Point;
  target?: Point;
  view?: string;
  governor?: boolean;
  key?: string;
  value?: string;
  on?: boolean;
}

export interface State {
  name: string;
  example: string;
  lesson: string;
  unsaved: boolean;
  ready: boolean;
  preview: boolean;
  busy: string;
  error: string;
  message: string;
  notes: string[] | null;
  view: string;
  mode: string;
  canWalk: boolean;
  frozen: boolean;
  windy: boolean;
  paused: boolean;
  help: boolean;
  figures: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

export interface Link {
  input: string;
  edits: string[] | null;
  eye: Point;
  target: Point;
  span: number;
  moved: boolean;
}

export interface Field {
  key: string;
  label: string;
  help: string;
  unit: string;
  kind: "bool" | "choice" | "number" | "vector" | "color" | "text" | "file";
  value: string;
  numbers: number[];
  choices: string[];
  min: number;
  max: number;
  whole: boolean;
  slider: { min: number; max: number; power: number };
  given: boolean;
  advanced: boolean;
}

export interface Group {
  key: string;
  title: string;
  open: boolean;
  maps: { role: string; id: number }[] | null;
  fields: Field[];
}

export interface Status {
  state: State;
  link: Link;
  adapter: string;
  figures: [string, string][];
  groups?: Group[] | null;
  names?: Record<string, string>;
}

/** A line, or a label at its start, in fractions of the picture's width and height. */
export interface Mark {
  text: string;
  from: [number, number];
  to: [number, number];
}

export interface Catalogue {
  examples: { name: string; title: string; text: string }[];
  controls: [string, string][];
  views: string[];
}

export interface Call {
  kind: "call";
  id: number;
  name: string;
  request: Request;
  files?: Files;
}

export type ToWorker =
  | Call
  | { kind: "start"; canvas: OffscreenCanvas; module: WebAssembly.Module; files: Files }
  | { kind: "resize"; width: number; height: number; ratio: number }
  | { kind: "event"; type: string; fields: object };

export type FromWorker =
  | { kind: "started"; catalogue: Catalogue }
  | { kind: "status"; status: Status; thumbnails: Record<string, Uint8Array<ArrayBuffer>> }
  | { kind: "waiting"; text: string }
  | { kind: "marks"; marks: Mark[] }
  | { kind: "done"; id: number; error: string; file?: Uint8Array<ArrayBuffer> }
  | { kind: "stopped"; reason: string };

// What wasm_exec.js defines.
declare global {
  class Go {
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  }
  const fs: object;
  const process: { cwd(): string };
  const path: { resolve(path: string): string };
}
