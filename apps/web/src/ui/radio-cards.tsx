interface RadioCardsProps<Value> {
  label: string;
  name: string;
  options: readonly { value: Value; label: string; about: string }[];
  chosen: Value | undefined;
  onChoose(value: NoInfer<Value>): void;
}

/** A choice among a few things that each need a sentence. */
export function RadioCards<Value extends string>(props: RadioCardsProps<Value>) {
  const { name, options, chosen, onChoose } = props;
  return (
    <div role="radiogroup" aria-label={props.label} className="flex flex-col gap-2">
      {options.map(({ value, label, about }) => (
        <label
          key={value}
          className="grid cursor-pointer grid-cols-[auto_1fr] items-center gap-x-2.5 gap-y-0.5 rounded-md border px-3 py-2.5 transition-colors hover:bg-wash/60 has-checked:border-ink"
        >
          <input
            type="radio"
            name={name}
            checked={value === chosen}
            onChange={() => onChoose(value)}
            className="accent-ink"
          />
          <span className="font-medium">{label}</span>
          <span className="col-start-2 text-xs text-muted">{about}</span>
        </label>
      ))}
    </div>
  );
}
