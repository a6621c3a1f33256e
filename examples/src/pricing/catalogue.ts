export interface Price {
  id: string;
  name: string;
  price: number;
}

const GOODS = [
  "kettle",
  "toaster",
  "blender",
  "desk lamp",
  "backpack",
  "rain jacket",
  "wool blanket",
  "frying pan",
  "headphones",
  "water bottle",
];
const LINES = ["Basic", "Classic", "Travel", "Studio"];

function priced(prefix: string, line: string, lineIndex: number): Price[] {
  return GOODS.map((good, index) => ({
    id: `${prefix}-${100 * (lineIndex + 1) + index}`,
    name: `${line} ${good}`,
    price: 11.5 + 6 * index + 14 * lineIndex,
  }));
}

export const OWN_PRODUCTS = LINES.flatMap((line, index) => priced("SKU", line, index));
/** Sold by others through the shop, so its own API has no price for them. */
export const MARKETPLACE_PRODUCTS = priced("MKT", "Marketplace", 0);
export const ALL_PRODUCTS = [...OWN_PRODUCTS, ...MARKETPLACE_PRODUCTS];

export function pricesOf(products: Price[], ids: string[]): Price[] {
  return products.filter(({ id }) => ids.includes(id));
}
