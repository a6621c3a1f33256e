import type { PayablesAgent } from "../payables/agent.ts";
import type { InboxStep } from "./inbox.ts";

/** One overbilled invoice whose run goes wrong. */
export interface Incident {
  /** Since the demo began. */
  day: number;
  cause(agent: PayablesAgent): void;
  /** What people then do about its handoff. */
  inbox?: InboxStep[];
}

type Cause = Incident["cause"];

const portalDrops: Cause = ({ services }) => services.portal.failNext("lost_response");
const portalIsDown: Cause = ({ services }) => services.portal.failNext(503);
const portalRefuses: Cause = ({ services }) => services.portal.failNext(422);
const mailerDrops: Cause = ({ services }) => services.mailer.failNext("lost_response");
const mailerRefusesTwice: Cause = ({ services }) => services.mailer.failNext(422, 422);
const mailerIsOverItsLimit: Cause = ({ services }) => services.mailer.failNext(429);
const everyModelIsDown: Cause = ({ providers }) => {
  for (const provider of Object.values(providers)) provider.failNext(503, 503);
};

/** In order of time. */
export const INCIDENTS: Incident[] = [
  {
    day: 2.6,
    cause: portalDrops,
    inbox: [
      { action: "claim", actor: "ap-clerk" },
      {
        action: "resolve",
        actor: "ap-clerk",
        resolution: "happened",
        note: "The portal lists the credit note.",
      },
    ],
  },
  {
    day: 5.5,
    cause: portalIsDown,
    inbox: [
      { action: "claim", actor: "ap-lead" },
      { action: "notes", actor: "ap-lead", note: "The portal was down for maintenance." },
      {
        action: "resolve",
        actor: "ap-lead",
        resolution: "not_happened",
        note: "Nothing in the portal. It can be sent again.",
      },
    ],
  },
  { day: 6.4, cause: mailerDrops },
  {
    day: 8.4,
    cause: mailerRefusesTwice,
    inbox: [
      {
        action: "resolve",
        actor: "supplier-desk",
        resolution: "dismissed",
        note: "Told the supplier by phone.",
      },
    ],
  },
  { day: 10.7, cause: mailerDrops },
  {
    day: 11.5,
    cause: portalDrops,
    inbox: [
      { action: "claim", actor: "ap-clerk" },
      { action: "notes", actor: "ap-clerk", note: "Asked the supplier whether it arrived." },
    ],
  },
  { day: 12.3, cause: mailerRefusesTwice },
  { day: 12.8, cause: portalRefuses },
  { day: 13.3, cause: everyModelIsDown },
  { day: 13.6, cause: mailerRefusesTwice },
  { day: 13.92, cause: portalDrops },
  { day: 13.98, cause: mailerIsOverItsLimit },
];
