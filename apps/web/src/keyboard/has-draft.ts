/** Whether leaving the page would lose something that was typed. */
export const hasDraft = () => [...document.querySelectorAll("textarea")].some(({ value }) => value);
