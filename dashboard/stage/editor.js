// Writes single numbers into the controls that hold them: sliders, and cells of rows.
import { clamp } from "./dom.js";
import { readRows, writeRows } from "./wire.js";

export function nearestStop(control, value) {
  const gaps = control.stops.map((stop) => Math.abs(stop - value));
  return gaps.indexOf(Math.min(...gaps));
}

// The next stop up or down from a value, which may itself lie between two.
export function nextStop({ stops }, value, direction) {
  return direction > 0 ? stops.find((stop) => +stop > value) : stops.findLast((stop) => +stop < value);
}

export class Editor {
  constructor(stage) {
    this.stage = stage;
    this.controls = stage.spec.controls;
  }

  // The rows on show. Before the first edit, or after another bar has moved, only Python knows them.
  rows(name, column) {
    const own = readRows(this.stage.state[name]);
    const supplied = readRows(this.stage.supplied[name]);
    if (!this.controls[name].pins) return own.length ? own : supplied;
    if (own[1]?.[0] === String(column)) return own;
    return [(own.length === 1 ? own : supplied)[0].map((height) => +Number(height).toPrecision(6)), [column]];
  }

  read([name, row, column]) {
    return Number(row == null ? this.stage.state[name] : this.rows(name, column)[row][column]);
  }

  bounds([name, , column]) {
    const { bounds } = this.controls[name];
    return bounds[column] ?? bounds[0];
  }

  // `moves` is a list of [cell, value, the distance that one pixel stands for].
  write(moves) {
    const changes = {};
    const edited = {};
    for (const [cell, value, grain] of moves) {
      const [name, row, column] = cell;
      const control = this.controls[name];
      if (control.stops) {
        changes[name] = control.stops[nearestStop(control, value)];
      } else {
        edited[name] ??= this.rows(name, column);
        edited[name][row][column] = this.rounded(cell, value, grain);
        changes[name] = writeRows(edited[name]);
      }
    }
    const [[[name, row]]] = moves;
    this.stage.change(changes, moves.length === 1 && row == null ? name : null);
  }

  rounded(cell, value, grain) {
    const decimals = clamp(Math.ceil(-Math.log10(grain)), 0, 12);
    return clamp(Number(value.toFixed(decimals)), ...this.bounds(cell));
  }

  add(name, point) {
    const { most, tag, label } = this.controls[name];
    const rows = this.rows(name);
    if (rows.length >= most) return this.stage.notify(`${label}: ${most} is the most.`);
    const row = point.map(([value, grain], column) => this.rounded([name, 0, column], value, grain));
    this.stage.jump(
      { ...this.stage.state, [name]: writeRows([...rows, tag ? [...row, this.stage.state[tag]] : row]) },
      null,
    );
  }

  remove(name, row) {
    const { least, label } = this.controls[name];
    const rows = this.rows(name);
    if (rows.length <= least) return this.stage.notify(`${label}: ${least} must stay.`);
    rows.splice(Math.min(row, rows.length - 1), 1);
    this.stage.jump({ ...this.stage.state, [name]: writeRows(rows) }, null);
  }
}
