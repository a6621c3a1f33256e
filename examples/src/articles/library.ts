export interface Article {
  url: string;
  title: string;
  text?: string;
}

const SUBJECTS = [
  "Container shipping",
  "Coffee futures",
  "Battery recycling",
  "Rail freight",
  "Cotton harvests",
  "Port automation",
  "Cold storage",
  "Paper packaging",
];
const ANGLES = [
  "in review",
  "after the tariffs",
  "by the numbers",
  "and the year ahead",
  "under new rules",
];

/** Made-up trade news. */
export const ARTICLES: Article[] = SUBJECTS.flatMap((subject) =>
  ANGLES.map((angle) => {
    const title = `${subject} ${angle}`;
    return {
      url: `https://news.example/${title.toLowerCase().replaceAll(" ", "-")}`,
      title,
      text: `${subject} grew dearer this quarter as demand outran supply. Buyers are signing longer contracts, and expect prices to settle by the summer.`,
    };
  }),
);

export function findArticle(url: string): Article {
  const article = ARTICLES.find((candidate) => candidate.url === url);
  if (!article) throw new Response(null, { status: 404 });
  return article;
}
