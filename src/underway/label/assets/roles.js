// The roles of spans: the server's name, the name shown, its key, and its rule.

export const ROLES = [
  ["trigger", "trigger", "T", "Each word for the action, kept short: [strike], [walked out]."],
  ["participant", "participant", "P", "Who acted, by the head noun or name: dock [workers]."],
  ["organizer", "organizer", "O", "An organization involved, or a leader: [union] members."],
  ["target", "target", "A", "Whom it is against, without the preposition: against the [mayor]."],
  ["place", "place", "L", "A named town, district or region. Not a country or a dateline."],
  ["etime", "time", "W", "When, with the preposition: [at noon on Friday]. Not for how long."],
  ["fname", "facility", "F", "A building or street, with the preposition: [outside the court]."],
  ["claim", "claim", "C", "The issue, in the fewest words: to demand [higher pay]."],
  ["size", "size", "N", "How many took part, with the hedge: [about 200]. Not arrests or deaths."],
  ["country", "country", "Y", "The country where it happened: across [Brazil]."],
].map(([role, name, key, rule]) => ({ role, name, key, rule }));

export const roleName = (role) => ROLES.find((known) => known.role === role)?.name ?? role;
