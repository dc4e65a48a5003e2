// The five tasks: what each is called, what it asks, its editor and its rules.

import { eventEditor } from "./events.js";
import { ROLES } from "./roles.js";
import { spanEditor } from "./spans.js";
import { triggerEditor } from "./triggers.js";
import { yesNoEditor } from "./yes-no.js";

const PROTEST = [
  [
    "A protest event",
    "Political action outside official channels, by people who are not the state. It is a" +
      " specific event that has happened or is under way, even if long ago.",
  ],
  [
    "Counts",
    "Marches, rallies, strikes, blockades, sit-ins, boycotts, collective petitions, riots," +
      " clashes between groups, militant attacks and campaign rallies.",
  ],
  [
    "Does not count",
    "Planned, threatened or banned strikes and marches. Ordinary crime, war between states," +
      " coups, one-sided state action, voting, press releases, and talk of protest in general.",
  ],
];

export const TASKS = {
  document: {
    title: "Documents",
    question: "Does this article mention a protest event?",
    editor: yesNoEditor,
    rules: [["Yes", "The article mentions at least one, even in passing."], ...PROTEST],
  },
  sentence: {
    title: "Sentences",
    question: "Does this sentence report a protest event?",
    editor: yesNoEditor,
    rules: [
      [
        "Yes",
        "The sentence has a word for the event, even just “incident” or “it”. The time, place" +
          " and actors may be elsewhere in the article.",
      ],
      ["No", "It gives only the actors, the damage, a speech, a fear of an event, or a denial."],
      ...PROTEST,
    ],
  },
  coreference: {
    title: "Coreference",
    question: "Which sentences report the same protest event?",
    editor: eventEditor,
    rules: [
      ["No event", "Leave out a sentence that has no word for a protest event."],
      [
        "The same event",
        "One day's successive actions, a march along its route, one unbroken strike, and allies" +
          " acting together.",
      ],
      [
        "Separate events",
        "A day or more apart, in different places, with opposed aims (a rally and its" +
          " counter-rally), or of different kinds (a march during a strike). A summary such as" +
          " “rallies swept the province” is separate from each town's rally.",
      ],
      ...PROTEST,
    ],
  },
  spans: {
    title: "Spans",
    question: "Who protested, where, when and why?",
    editor: spanEditor,
    rules: [
      [
        "Spans",
        "Mark only what is tied to a protest event in this sentence. Keep spans short, without" +
          " “a”, “the” or punctuation at the edge. Split lists. A word has one role.",
      ],
      ...ROLES.map(({ name, rule }) => [capitalised(name), rule]),
    ],
  },
  ongoing: {
    title: "Ongoing",
    question: "Which words name an ongoing event?",
    editor: triggerEditor,
    rules: [
      [
        "Mark",
        "The one word that best expresses an event that is fresh or still running, or a current" +
          " state of affairs, on the day of publication. Any topic counts.",
      ],
      ["Leave", "History, background, the future, and hypothetical or general mentions."],
      ["One word each", "Budget [crisis], [laid] off. Neighbours count apart: [slump] [deepened]."],
      ["Reporting", "Nearly always marked: [said], [announced], [warned]."],
      ["Intent", "Mark the present attitude, not its object: [plans] to sell."],
      ["Small words", "Not “be”, “have”, “not” or “began”."],
    ],
  },
};
