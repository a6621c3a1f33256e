import { type Review, weekAt } from "@belay/insights";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { DAY_MS } from "../format/times.ts";
import { Button, ButtonLink } from "../ui/button.tsx";
import { href } from "../url/href.ts";
import { ParamSelect } from "../url/param-select.tsx";

const WEEKS_EITHER_SIDE = 26;

/** Lists the weeks around the one shown, so that any week is a few choices away. */
export function WeekPicker({ review }: { review: Review }) {
  const { project, timeZone, week } = review;
  const { format } = new Intl.DateTimeFormat("en-GB", { timeZone, month: "short", day: "numeric" });
  const midweek = weekAt(Date.parse(review.from), timeZone).from + 3 * DAY_MS;
  const weekBy = (offset: number) => weekAt(midweek + offset * 7 * DAY_MS, timeZone);
  const hasBegun = ({ from }: { from: number }) => from <= Date.now();
  const options = Array.from({ length: 2 * WEEKS_EITHER_SIDE + 1 }, (_, index) =>
    weekBy(WEEKS_EITHER_SIDE - index),
  )
    .filter(hasBegun)
    .map((one) => ({
      value: one.week,
      label: `${one.week} · ${format(one.from)} – ${format(one.to - 1)}`,
    }));
  const hrefBy = (offset: number) => href("/review", { project, week: weekBy(offset).week });
  return (
    <div className="flex min-w-0 items-center gap-1">
      <ButtonLink aria-label="Previous week" href={hrefBy(-1)}>
        <ChevronLeft />
      </ButtonLink>
      <ParamSelect
        label="Week"
        name="week"
        search={{ project, week: week ?? undefined }}
        options={week ? options : [{ value: undefined, label: "Choose a week" }, ...options]}
      />
      {hasBegun(weekBy(1)) ? (
        <ButtonLink aria-label="Next week" href={hrefBy(1)}>
          <ChevronRight />
        </ButtonLink>
      ) : (
        <Button aria-label="Next week" disabled>
          <ChevronRight />
        </Button>
      )}
    </div>
  );
}
