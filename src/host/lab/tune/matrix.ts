/** A symmetric matrix, of which only the lower triangle is used. */
export class Matrix {
  readonly cells: Float64Array;

  constructor(readonly size: number) {
    this.cells = new Float64Array(size * size);
  }

  at(a: number, b: number): number {
    return this.cells[this.place(a, b)];
  }

  add(a: number, b: number, amount: number): void {
    this.cells[this.place(a, b)] += amount;
  }

  /** Cholesky's L, such that L times its transpose is the given rows and columns, which must be positive definite. */
  factor(chosen: readonly number[]): Matrix {
    const factor = new Matrix(chosen.length);
    const { cells, size } = factor;
    for (let row = 0; row < size; row++) {
      for (let column = 0; column <= row; column++) {
        let rest = this.at(chosen[row], chosen[column]);
        for (let k = 0; k < column; k++) rest -= cells[row * size + k] * cells[column * size + k];
        cells[row * size + column] = row === column ? Math.sqrt(rest) : rest / cells[column * size + column];
      }
    }
    return factor;
  }

  /** On a factor: the x for which the factored matrix times x is `wanted`. */
  solve(wanted: readonly number[]): number[] {
    const { cells, size } = this;
    const x = [...wanted];
    for (let row = 0; row < size; row++) {
      for (let k = 0; k < row; k++) x[row] -= cells[row * size + k] * x[k];
      x[row] /= cells[row * size + row];
    }
    for (let row = size - 1; row >= 0; row--) {
      x[row] /= cells[row * size + row];
      for (let k = 0; k < row; k++) x[k] -= cells[row * size + k] * x[row];
    }
    return x;
  }

  private place(a: number, b: number): number {
    return Math.max(a, b) * this.size + Math.min(a, b);
  }
}
