// What the page is given. The Go files one folder up write it.

/** Pairs of a step and how often it is taken. */
type Runs = number[];

/** On the page, x runs right and y down, and a counter's berth is 100 across. The engine's points are yards east and north. */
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
  name: string; side: string; kind: string; depth?: number; colour: string; at?: string; entry?: string; tier?: number; faces?: Point;
  strength?: number; morale?: string; formation?: string; level?: string; state?: string[];
  /** It can be given an order now. */
  ready?: boolean;
}
/** A piece that has yet to enter stands in the cell of its entry. */
interface Piece extends Counter { cell: Shape; own: boolean; staff: boolean }
interface Arrow { kind: string; side: string; points: Point[] }

interface Question { unit: string; text: string }
interface Prompt { id: number; kind: string; title: string; notes?: string[]; questions?: Question[] }
interface Reply { to: string; subject: string; ticket: string; signed: boolean }
interface Position {
  title: string; turn: number; turns: number; clock: string; viewer: string; focus: { min: Point; max: Point };
  prompt: Prompt | null; waiting?: string[]; reply: Reply; pieces: Counter[]; arrows?: Arrow[];
  scores?: { side: string; points: number }[];
  markers?: { kind: string; side?: string; cell: string }[];
  objectives?: string[];
  sections?: { title: string; lines: string[] }[];
}

/** A next step that the engine offers: rules.Choice, which explains the fields. */
interface Choice {
  kind: string; label?: string; help?: string; piece?: string; about?: string; ask?: string;
  cells?: string[]; units?: string[]; anywhere?: boolean; typed?: boolean;
  on?: boolean; extra?: boolean; unsure?: boolean; partial?: boolean;
  drop?: number[]; text?: string;
  set?: Record<string, string>; when?: Record<string, string>; from?: string[];
  /** Its place in the attached pad's table. */
  id?: number;
}
/** The attached pad's choices. Each piece has a list of places in the table, and "" has the side's. */
interface PackedChoices { table: (Omit<Choice, "cells" | "from"> & { cells?: Runs; from?: Runs })[]; of: Record<string, number[]> }

interface Objection { why: string; rule?: string; hint?: string }
interface Line { number: number; text: string; subject?: string; reading?: string; refusal?: Objection; unsure?: boolean; unclear?: boolean; heading?: boolean; command?: boolean }
interface Planned { name: string; at?: string; faces?: Point; formation?: string; lines?: number[]; order?: string; kept?: boolean; staff?: boolean; notes?: string[] }

/** What a sheet would do, and what could be added to it. */
interface Plan {
  ok: boolean; lines: Line[]; faults: Objection[]; staff: string[]; idle: string[];
  pieces: Planned[]; arrows: Arrow[];
  /** The sheet answers the prompt. Only the engine can tell. */
  answers?: boolean;
  /** The piece whose choices these are. */
  piece: string; choices: Choice[]; side: Choice[];
}

/** The player's orders so far. */
interface Sheet {
  /** The engine reads each change. Otherwise the plan comes from lists, and `text` is not in it. */
  readonly checked: boolean;
  /** What the box for typed orders holds. */
  readonly text: string;
  /** Every line, as it is to be sent. */
  readonly lines: string[];
  readonly plan: Plan;
  /** The plan is of the sheet as it stands. */
  readonly fresh: boolean;
  /** A fresh plan is on its way. */
  readonly pending: boolean;
  /** All that it holds, so that a change can be undone. */
  saved: string;
  /** It calls this when a plan arrives. */
  changed: () => void;
  type(text: string): void;
  /** Asks for the choices of a piece. */
  look(piece: string): void;
  take(choice: Choice, object: string): void;
  /** Puts other lines, or none, in the place of one of the plan's. */
  replace(line: Line, lines: string[]): void;
}

// What the server answers.

/** A position, with what led to it: in a few sentences, and in full. */
interface Told { turn: number; clock: string; position: Position; story?: string[] | null; log?: { heading?: boolean; side?: string; text: string; notes?: string[] }[] | null }
interface State extends Told {
  game: string; seat: string; ticket: string | null; entry: number; paused?: boolean; over?: boolean; result?: string; due?: string;
  can_send: boolean; draft?: string[] | null;
}
interface Notice { title?: string; text?: string; quote?: string; lines?: string[] }
interface Sent { ok: boolean; lines?: Line[] | null; faults?: Objection[]; notices?: Notice[] | null }
interface Checked {
  ok: boolean; answers?: boolean; stale?: boolean; lines?: Line[] | null; faults?: Objection[]; staff?: string[]; idle?: string[];
  choices?: { pieces?: Planned[] | null; arrows?: Arrow[] | null; choices?: Choice[] | null; side?: Choice[] | null };
}
