/** Ridge regression, a sample at a time. */
class LeastSquares {
  constructor(size) {
    this.rows = Array.from({ length: size }, () => new Float64Array(size + 1));
  }

  add(features, target, weight = 1) {
    const { rows } = this;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const scaled = features[i] * weight;
      if (scaled === 0) continue;
      for (let j = 0; j < rows.length; j++) row[j] += scaled * features[j];
      row[rows.length] += scaled * target;
    }
  }

  solve(ridge) {
    const rows = this.rows.map((row, i) => row.with(i, row[i] + ridge));
    rows.forEach((pivot, i) => {
      for (const row of rows) {
        if (row === pivot) continue;
        const factor = row[i] / pivot[i];
        for (let j = i; j < row.length; j++) row[j] -= factor * pivot[j];
      }
    });
    return rows.map((row, i) => row[rows.length] / row[i]);
  }
}

module.exports = { LeastSquares };
