// Where the levels lie, side by side, on the one sheet of cells that the camera looks at.

const GAP = 30; // CSS pixels when all is in view, which is room for a level's name

export class Layout {
  /** As many levels to a row as gives the largest cells.
   * @param {import("./board.js").Board} board @param {number} width @param {number} height in CSS pixels */
  constructor(board, width, height) {
    const { levels, rows, cols } = (this.board = board);
    const gap = levels > 1 ? GAP : 0;
    /** @param {number} across */
    const cellSize = (across) => Math.min(((width + gap) / across - gap) / cols, (height / Math.ceil(levels / across) - gap) / rows);
    this.across = 1;
    for (let across = 2; across <= levels; across++) if (cellSize(across) > cellSize(this.across)) this.across = across;
    const size = cellSize(this.across);
    if (size <= 0) this.across = Math.ceil(Math.sqrt(levels));
    this.gap = gap && Math.min(size > 0 ? Math.ceil(gap / size) : 1, Math.max(rows, cols));
    this.rows = Math.ceil(levels / this.across) * (rows + this.gap);
    this.cols = this.across * (cols + this.gap) - this.gap;
  }

  /** A cell's row and column on the sheet. @param {number} cell */
  spotOf(cell) {
    const { board, gap, across } = this;
    const [level, row, col] = board.placeOf(cell);
    return [Math.floor(level / across) * (board.rows + gap) + gap + row, (level % across) * (board.cols + gap) + col];
  }

  /** A cell's number is its row's part plus its column's. NaN is off the board. @param {number} row of the sheet */
  rowPart(row) {
    const { rows, cols } = this.board;
    const within = (row % (rows + this.gap)) - this.gap;
    return within < 0 || row < 0 ? NaN : (Math.floor(row / (rows + this.gap)) * this.across * rows + within) * cols;
  }

  /** @param {number} col of the sheet */
  colPart(col) {
    const { rows, cols } = this.board;
    const within = col % (cols + this.gap);
    return within >= cols || col < 0 || col >= this.cols ? NaN : Math.floor(col / (cols + this.gap)) * rows * cols + within;
  }

  /** @param {{x: number, y: number}} point on the sheet */
  cellAt({ x, y }) {
    const cell = this.rowPart(Math.floor(y)) + this.colPart(Math.floor(x));
    return cell < this.board.prices.length ? cell : null;
  }
}
