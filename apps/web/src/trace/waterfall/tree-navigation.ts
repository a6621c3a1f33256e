interface TreeRow {
  key: string;
  depth: number;
}

export interface VisibleRow<Row> {
  row: Row;
  /** Undefined for a row without children. */
  expanded: boolean | undefined;
}

/** `rows` are depth first, so a row's descendants are the deeper rows right after it. */
export function visibleRows<Row extends TreeRow>(
  rows: readonly Row[],
  collapsed: ReadonlySet<string>,
): VisibleRow<Row>[] {
  let hideBelow = Infinity;
  return rows.flatMap((row, index) => {
    if (row.depth > hideBelow) return [];
    const isCollapsed = collapsed.has(row.key);
    hideBelow = isCollapsed ? row.depth : Infinity;
    const hasChildren = (rows[index + 1]?.depth ?? 0) > row.depth;
    return [{ row, expanded: hasChildren ? !isCollapsed : undefined }];
  });
}

/** What a key does in an ARIA tree: toggle the present row, or move to the row at an index. */
export function keyAction(
  key: string,
  visible: readonly VisibleRow<TreeRow>[],
  index: number,
): "toggle" | number | undefined {
  const { row, expanded } = visible[index] ?? {};
  switch (key) {
    case "j":
    case "ArrowDown":
      return index + 1;
    case "k":
    case "ArrowUp":
      return index - 1;
    case "Home":
      return 0;
    case "End":
      return visible.length - 1;
    case "ArrowRight":
      if (expanded === undefined) return index;
      return expanded ? index + 1 : "toggle";
    case "ArrowLeft":
      if (expanded) return "toggle";
      return visible.findLastIndex(
        (other, at) => at < index && other.row.depth < (row?.depth ?? 0),
      );
    default:
      return undefined;
  }
}
