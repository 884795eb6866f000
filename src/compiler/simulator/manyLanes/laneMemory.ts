import { range, type Storage, WORD } from '../graph/graph.ts';
import type { Assembly } from '../../wasm/assembly.ts';
import { type ByteCount, bytesFor, type Code, I32, I64, V128 } from '../../wasm/code.ts';
import { allocateRows, type Rows, writeRow } from '../rows.ts';
import { laneOffset, LANES, PLANE, type Transposer } from './planes.ts';

/** The gates put a port's operands into planes, and these are their addresses. */
export interface Port {
  readonly enable: number;
  readonly address: number;
  readonly data: number;
  /** Writes the code that makes the port act. */
  readonly emit: (code: Code) => void;
}

export interface WritePort extends Port {
  readonly mask: number;
}

/** A value both as planes and as numbers, in columns of `size` bytes. */
interface Buffer {
  readonly planes: number;
  readonly numbers: number;
  readonly size: ByteCount;
  readonly columns: number;
}

/** A memory with a copy for each lane, or one for all if nothing writes it. Ports visit only busy lanes. */
export class LaneMemory {
  private readonly copies: number;
  private readonly rows: Rows;
  /** For each read port, a plane of the lanes whose data may be out of date. */
  private readonly stalePlanes: number[] = [];

  constructor(
    private readonly assembly: Assembly,
    private readonly transposer: Transposer,
    private readonly storage: Storage,
  ) {
    this.copies = storage.writes.length > 0 ? LANES : 1;
    this.rows = allocateRows(assembly, storage, this.copies);
  }

  /** With `actsWhen`, a lane keeps its last row unless its bit in the plane `enable` has that value. */
  addReadPort(actsWhen?: boolean): Port {
    const { assembly, storage, rows } = this;
    const [address, data] = [this.buffer(storage.addressWidth), this.buffer(storage.width)];
    const lastAddress = assembly.allocate(PLANE * storage.addressWidth);
    const [enable, stale, due] = range(3).map(() => assembly.allocate(PLANE));
    assembly.initialise(stale, (1n << BigInt(LANES)) - 1n);
    this.stalePlanes.push(stale);
    const readRow = (code: Code, row: number, place: number, offset = 0): void => {
      for (const column of range(rows.columns)) {
        code
          .get(place)
          .get(row)
          .load(data.size, rows.base + column * data.size);
        code.store(data.size, data.numbers + offset + column * WORD * PLANE);
      }
    };
    const run = assembly.define((code) => {
      code.loadAt(PLANE, stale);
      for (const offset of range(storage.addressWidth).map((bit) => bit * PLANE)) {
        const now = code.loadAt(PLANE, address.planes + offset).keep(V128);
        code
          .get(now)
          .loadAt(PLANE, lastAddress + offset)
          .op('v128.xor', 'v128.or');
        code.storeAt(PLANE, lastAddress + offset, () => code.get(now));
      }
      const outdated = code.keep(V128);
      code.get(outdated);
      if (actsWhen !== undefined) code.loadAt(PLANE, enable).op(actsWhen ? 'v128.and' : 'v128.andnot');
      const acting = code.keep(V128);
      code.storeAt(PLANE, due, () => code.get(acting));
      code.storeAt(PLANE, stale, () => code.get(outdated).get(acting).op('v128.xor'));
      if (this.copies === 1 && actsWhen === undefined)
        this.forAllLanes(code, due, address, (row, place, offset) => readRow(code, row, place, offset));
      else this.forEachLane(code, due, address, (row, place) => readRow(code, row, place));
      this.transpose(code, 'planes', data);
    });
    return { enable, address: address.planes, data: data.planes, emit: (code) => code.call(run) };
  }

  addWritePort(masked: boolean): WritePort {
    const { assembly, storage } = this;
    const enable = assembly.allocate(PLANE);
    const [address, data] = [this.buffer(storage.addressWidth), this.buffer(storage.width)];
    const mask = masked ? this.buffer(storage.width) : data;
    const write = (code: Code): void => {
      returnIfIdle(code, enable);
      for (const buffer of new Set([data, mask])) this.transpose(code, 'numbers', buffer);
      this.forEachLane(code, enable, address, (row, place) => {
        const column = (buffer: Buffer) => (index: number) =>
          code.get(place).load(buffer.size, buffer.numbers + index * WORD * PLANE);
        writeRow(code, this.rows, row, column(data), masked ? column(mask) : undefined);
      });
      for (const stale of this.stalePlanes) {
        code.storeAt(PLANE, stale, () => code.loadAt(PLANE, stale).loadAt(PLANE, enable).op('v128.or'));
      }
    };
    // The function is made last, when all the read ports that it makes stale are known.
    const emit = (code: Code): unknown => code.call(assembly.define(write));
    return { enable, address: address.planes, data: data.planes, mask: mask.planes, emit };
  }

  private buffer(width: number): Buffer {
    const [size, columns] = [bytesFor(width), Math.ceil(width / WORD)];
    const [planes, numbers] = range(2).map(() => this.assembly.allocate(columns * size * LANES));
    return { planes, numbers, size, columns };
  }

  private transpose(
    code: Code,
    form: 'numbers' | 'planes',
    { planes, numbers, size, columns }: Buffer,
  ): void {
    const [from, to] = form === 'numbers' ? [planes, numbers] : [numbers, planes];
    for (const column of range(columns)) {
      this.transposer.emit(code, form, size, from + column * WORD * PLANE, to + column * WORD * PLANE);
    }
  }

  /**
   * Runs `body` for each lane of a plane, with locals for the offsets of its row and of its data's number.
   * With no lane, the function returns.
   */
  private forEachLane(
    code: Code,
    plane: number,
    address: Buffer,
    body: (row: number, place: number) => void,
  ): void {
    returnIfIdle(code, plane);
    this.transpose(code, 'numbers', address);
    for (const first of [0, WORD]) {
      const left = code.loadAt(8, plane + first / 8).keep(I64);
      const visit = (): void => {
        const lane = code.get(left).op('i64.ctz', 'i32.wrap_i64').i32(first).op('i32.add').keep(I32);
        code.get(left).get(left).i64(1).op('i64.sub', 'i64.and').set(left);
        this.transposer.pushOffset(code, lane, address.size);
        code.load(address.size, address.numbers).op('i32.wrap_i64');
        if (this.copies > 1) code.i32(this.copies).op('i32.mul').get(lane).op('i32.add');
        const row = code.i32(this.rows.rowBytes).op('i32.mul').keep(I32);
        this.transposer.pushOffset(code, lane, this.rows.columnBytes);
        body(row, code.keep(I32));
      };
      code.while(() => code.get(left).isNotZero(), visit);
    }
  }

  /** For a table, which all lanes share: it is quicker to read it in every lane than to find those that need to. */
  private forAllLanes(
    code: Code,
    plane: number,
    address: Buffer,
    body: (row: number, place: number, offset: number) => void,
  ): void {
    returnIfIdle(code, plane);
    this.transpose(code, 'numbers', address);
    // Each of eight neighbouring lanes has its numbers a plane further on.
    const place = code.local(I32);
    const visit = (): void => {
      for (const lane of range(LANES / 8).map((byte) => 8 * byte)) {
        code.get(place).load(address.size, address.numbers + laneOffset(lane, address.size));
        const row = code.op('i32.wrap_i64').i32(this.rows.rowBytes).op('i32.mul').keep(I32);
        body(row, place, laneOffset(lane, this.rows.columnBytes));
      }
      code.get(place).i32(PLANE).op('i32.add').set(place);
    };
    code.while(
      () =>
        code
          .get(place)
          .i32(8 * PLANE)
          .op('i32.lt_u'),
      visit,
    );
  }
}

function returnIfIdle(code: Code, plane: number): void {
  code.loadAt(PLANE, plane).op('v128.any_true', 'i32.eqz');
  code.when(() => code.op('return'));
}
