// What the page is given. The Go files one folder up write it.

/** Pairs of a step and how often it is taken. */
type Runs = number[];

/** On the page, x runs right and y down, and a counter's berth is 100 across. */
interface Point { x: number; y: number }
interface Box { left: number; top: number; right: number; bottom: number }

interface PackedShapes { stems: string[]; stem: Runs; number: Runs; x: Runs; y: Runs; outlines: number[][]; outline: Runs }
interface PackedStroke { kind: string; name?: string; points: number[] }
interface PackedBoard {
  noun: string; credits: string[] | null; berth: number; roomy: boolean; relief: string; bounds: number[];
  cells: PackedShapes; patches: PackedShapes; feet: number[]; covers: string[]; cover: Runs;
  strokes: PackedStroke[]; labels: PackedStroke[]; notes: Record<string, string>;
}

interface Shape extends Point { name: string; outline: Point[] }
interface Patch extends Shape { feet: number; cover: string }
interface Stroke { kind: string; name: string; points: Point[] }

interface Counter {
  name: string; designation?: string; side: string; kind: string; superior?: string; depth: number; colour: string;
  at: string; entry?: string; tier?: number; faces?: Point; centre: Point;
  strength: number; full?: number; morale?: string; formation?: string; level?: string; state: string[] | null; can?: string[];
}
interface PackedWay { before: string; after: string; reach: Runs; targets: { verb: string; unit: string; from: Runs }[] }
interface Way { before: string; after: string; reach: Set<Shape>; targets: { verb: string; unit: string; from: Set<Shape> }[] }
/** A piece that has yet to enter stands in the cell of its entry. */
interface Piece extends Counter { cell: Shape; ways: Way[]; own: boolean; staff: boolean }

interface Verb {
  word: string; subject?: "unit" | "leader" | "commander" | "order"; takes?: string; goal?: boolean; optional?: boolean; bare?: boolean;
  form: string; help: string; answer?: boolean;
}
interface Question { unit: string; text: string; answers: string[] }
interface Position {
  title: string; clock: string; focus: { min: Point; max: Point }; verbs: Verb[];
  prompt: { side: string; kind: string; title: string; notes?: string[]; questions?: Question[] };
  reply: { to: string; subject: string; ticket: string; signed: boolean };
  pieces: (Counter & { ways?: PackedWay[] })[];
  markers?: { kind: string; label?: string; side?: string; cell: string }[];
  objectives?: { name: string; cells: string[]; holder?: string }[];
  sections?: { title: string; lines: string[] }[];
}

// What the player makes of it.

/** One piece's line: the parts of a Way, and then any other steps. */
interface Plan { before: string; to: string; after: string; steps: Step[] }
interface Step { verb: string; object: string }
