import { REDACTED } from "./secret-keys.ts";

/** Tokens that their issuers made recognisable. */
const TOKEN_SHAPES = [
  /sk-[\w-]{20,}/, // OpenAI, Anthropic
  /[sr]k_(?:live|test)_\w{16,}/, // Stripe
  /whsec_\w{20,}/,
  /gh[pousr]_\w{30,}/,
  /github_pat_\w{30,}/,
  /glpat-[\w-]{20,}/,
  /xox[abeprs]-[\w-]{10,}/, // Slack
  /A[KS]IA[A-Z\d]{16}/, // AWS
  /AIza[\w-]{35}/, // Google
  /ya29\.[\w.-]{20,}/,
  /hf_[A-Za-z\d]{30,}/,
  /npm_[A-Za-z\d]{30,}/,
  /eyJ[\w-]{8,400}\.eyJ[\w-]{8,}\.[\w-]*/, // JSON Web Token
]
  .map((shape) => shape.source)
  .join("|");

const TOKEN = new RegExp(`(?<![A-Za-z\\d])(?:${TOKEN_SHAPES})`, "g");
const BEARER = /\b([Bb]earer +)(?![a-z]+(?![\w~+/=-]))[\w.~+/=-]{8,}/g;
const BASIC =
  /\b(Basic )((?:[A-Za-z\d+/]{4}){1,512}(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?)(?![\w+/=])/g;
const SLACK_WEBHOOK = /(hooks\.slack\.com\/(?:services|triggers|workflows)\/)[\w/]+/g;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*-----|$)/g;
const URL_PASSWORD = /(:\/\/[^\s/@:]*:)[^\s/]+@/g;

const SHAPE_HINT = new RegExp(`${TOKEN_SHAPES}|[Bb]earer |Basic |hooks\\.slack|PRIVATE KEY-----`);
/** Apart from the rest, because a branch of one character stops V8 from skipping ahead. */
const URL_PASSWORD_HINT = /@(?<=\/[^ /@:]*:[^ /@]*@)/;

/**
 * True wherever `redactShapes` could match, and more. It has no word boundaries, because in encoded
 * bytes or escaped JSON the character before a secret can look like a letter.
 */
export function mayHoldShape(text: string): boolean {
  return SHAPE_HINT.test(text) || (text.includes("@") && URL_PASSWORD_HINT.test(text));
}

/** Removes the secrets that can be told by their own look or their place in a URL. */
export function redactShapes(text: string): string {
  return text
    .replace(PRIVATE_KEY, REDACTED)
    .replace(URL_PASSWORD, `$1${REDACTED}@`)
    .replace(BEARER, `$1${REDACTED}`)
    .replace(BASIC, (whole, scheme, encoded) => (isLogin(encoded) ? scheme + REDACTED : whole))
    .replace(SLACK_WEBHOOK, `$1${REDACTED}`)
    .replace(TOKEN, REDACTED);
}

function isLogin(base64: string): boolean {
  return /^[ -9;-~]*:[ -~]*$/.test(atob(base64));
}
