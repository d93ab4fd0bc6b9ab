-- The colours that the shipped games share.
return {
  ink = "#3b2a32", cream = "#fff6e0", gold = "#ffc94d", amber = "#f39a32", clay = "#d9693f", teal = "#2f8f8b",
}
