#include "native/planner/language/vocabulary.h"

namespace mcpstack::planner {

std::span<const VocabularyEntry> grammarVocabulary() {
  using enum Sense;
  static constexpr VocabularyEntry entries[] = {
      {filler,
       "me, us, you, your, u, ya, be, been, being, there, theres, heres, up, out, some, one, ones, thing, "
       "things, stuff, mcp, really, very, too much, much, more, many, still, yet, ever, even, already, "
       "currently, right, right now, at the moment, atm, at all, so far, for now, for me, for us, lately, "
       "like, kind, sort, kind of, sort of, bit, lot, lots, got, getting, gets, go on, having, had, seem, "
       "seems, look, looks, looking, keep, keeps, know, think, need, needs, want, use, uses, used, using, "
       "come, comes, came, coming, exist, exists, back, again, well, good, real, exactly, actual, other, "
       "else, own, such, than, their, his, her, them all, hmm, um, uh, oh, ugh, lol, damn, hell, heck, wtf, "
       "the hell, on earth, data, info, information, time, times, over time, entire, whole, full, complete, "
       "quick, brief, short, little, big, total, totals, number, way, mean, means, work, works, doing, "
       "done, take, takes, made, public, available, possible, left, remaining, related, relevant, specific, "
       "given, same, called, named, asap, immediately, temporarily, anymore, somehow, something, anyone, "
       "someone, somebody, anybody, offer, offers, provide, provides, exposes, support for, side, end, far, "
       "ago, past, previous, current state, run, runs, running, ran, set to, pieces, requirements, "
       "required, entry, section, thats, v, vs, people, folks, customers say, smoothly, properly, "
       "correctly, normally, generally, usually, mostly, lets see, see if, ourselves, myself, right away, "
       "straight away, for good, for a bit, for a while, for the moment, for the time being, whatever, "
       "anyway, though, btw, fyi, basically, literally, probably, definitely, totally, completely, "
       "entirely, properly, pretty, quite, super, old, existing one, stupid, dumb, darn, bloody, freaking, "
       "send, sends, stick with, stick to, for everyone"},
      {filler | connection, "from clients, from the clients, from all clients, for all clients"},
      {definite, "the, my, our, its"},
      {indefinite, "a, an, another, any"},
      {preposition,
       "to, for, of, on, in, from, with, at, by, about, into, onto, as, over, under, through, "
       "via, behind, per, across, during, within, against, between, since, off of, out of, "
       "using, based on, regarding, re"},
      {from, "from, off of, out of"},
      {joiner, "and, then, and then, but, or, plus, after that, afterwards"},
      {reason,
       "because, cause, cuz, coz, bc, so that, since it, since its, since we, since they, as it, "
       "as its, so the, so they, so we can, so i can, so it can, so nobody, so no one, "
       "so clients, so agents, so people"},
      {relative, "that, which, who, whose, thats"},
      {copula | question,
       "is, are, was, were, am, does, do, did, has, have, will, would, should, shall, could, can, may, must"},
      {copula | question | negation,
       "isnt, arent, wasnt, werent, doesnt, didnt, hasnt, havent, wont, cant, shouldnt"},
      {speaker,
       "i, we, they, he, she, im, ive, id, ill, weve, theyre, its, it, nobody, people, heres, here is"},
      {pronoun, "it, its, that, them, those, they, that one, same one"},
      {here, "this, these, current, here, selected, this one"},
      {courtesy,
       "just, now, ok, okay, so, hey, hi, yo, also, actually, quickly, first, finally, alright, right, "
       "well, oh, hmm, um, ugh, dude, mate, buddy, great, cool, fine, yes, yeah, sure, thanks, go ahead, "
       "go ahead and, go and, lets, let us, i want to, i want you to, i need to, i need you to, "
       "id like to, id like you to, i would like to, i would like you to, id love to, we need to, "
       "we want to, we have to, i have to, we should, you should, you can, need to, want to, wanna, "
       "i wanna, gotta, time to, its time to, help me, try to, try and, feel free to, do me a favor, "
       "do me a favour, if you can, if you could, if possible, if you dont mind, when you can, "
       "when you get a chance, for now, temporarily, immediately, force, bulk, manually, simply, instead, "
       "operator, right now, urgent, asap, quick"},
      {courtesy | polite,
       "please, pls, plz, plse, kindly, can you, could you, would you, will you, can u, could u, would u, "
       "can ya, can we, could we, mind, would you mind, do you mind, any chance you could, "
       "any chance you can, would you be able to, itd be great if you could, it would be great if you could"},
      {wish,
       "i want, i need, id like, i would like, we need, we want, should be, must be, needs to be, "
       "need to be, has to be, make sure, ensure"},
      {question,
       "what, whats, wat, wht, when, who, whos, whether, how about, do i need, do we need, any idea"},
      {question | which, "which, what are the, whichever"},
      {question | why,
       "why, whys, y, how come, what caused, whats causing, what is causing, root cause, cause of, "
       "reason, since when, why not"},
      {question | how,
       "how, hows, how do i, how do we, how can i, how to, how would i, how does, what happens, "
       "what would happen, what will happen, is it safe, is it possible, are you able to, what does, "
       "should i, should we, do i have to"},
      {question | where, "where, wheres, where do i, where can i, where is, where are"},
      {question | mayI, "can i, could i, may i, am i able to, why cant i, why can i not, who can"},
      {past, "did, was, were, who, when, ago, last time"},
      {hypothetical,
       "if, what if, suppose, supposing, imagine, assuming, pretend, hypothetically, in theory, maybe, "
       "perhaps, might, unless, in case, thinking, considering, wondering, wonder, curious, planning, "
       "not sure, unsure, when, whenever, once, until, till, til, before, after, later, tomorrow, "
       "tonight, someday, eventually, next week, next month, on monday, on tuesday, on wednesday, "
       "on thursday, on friday, on saturday, on sunday, not yet, not now, remind, schedule, every day, "
       "every hour, every night, every week, said, says, told, suggested, suggests, recommends, wrote, "
       "asked, dry run, simulate, preview"},
      {negation,
       "not, dont, do not, never, no, no need to, avoid, cannot, mustnt, wouldnt, nor, rather not, refrain, "
       "under no circumstances, without, leave"},
      {negation | except | all, "anything but, anything except"},
      {nothing, "nothing, none, neither"},

      {yes,
       "yes, yeah, yep, yup, sure, ok, okay, do it, do that, do so, go ahead, go for it, please do, confirm, "
       "proceed, correct, sounds good"},
      {no, "no, nope, nah, no thanks"},
      {retraction,
       "never mind, nevermind, nvm, forget it, forget that, forget about it, scratch that, "
       "cancel that, cancel it, just kidding, kidding, jk, actually no, wait no, no wait, "
       "actually dont, wait dont, on second thought, ignore that, skip it, skip that, leave it, "
       "hold off, or not, idk, dunno, i dont know"},
      {again, "again, try again, retry, once more, one more time, repeat"},
      {greeting, "hi, hello, hey, yo, howdy, good morning, morning, good afternoon, good evening"},
      {thanks, "thanks, thank you, thx, ty, cheers, great, cool, nice, perfect, awesome, got it, bye"},
      {help,
       "help, what can you do, what do you do, who are you, what are you, commands, capabilities, "
       "what can i ask, what can you help, how do you work, examples, mcp stack do, what is mcp stack, "
       "whats mcp stack, what is this app, what is this thing"},
      {whatAbout,
       "what about, how about, and for, same for, same but, same thing, instead, now for, i meant"},
      {only,
       "only, just, filter, narrow, limit to, limit it to, restrict to, hide the successful, "
       "hide successful, exclude successful, exclude the successful"},
      {also, "too, also, as well, same for, do the same, likewise, in addition"},
      {except,
       "except, except for, but not, all but, everything but, other than, apart from, besides, excluding, "
       "instead of, rather than, not, leave, keep"},
      {ordinal, "first, second, third, fourth, fifth, former, latter, last one"},

      {called, "called, named, titled, with the name, with name, under the name"},
      {christen,
       "call it, name it, title it, call this, call this server, name this server, call this agent, "
       "name this agent, should be called, should be named, be called, should be renamed, "
       "should be renamed to, needs to be renamed to, needs renaming to"},
      {becomes, "to say, to read, to be, should be, should say, should read, saying, that says, so it says"},

      {all, "all, every, each, everything, all but, everything but, both, them all, the rest"},
      {wide,
       "overall, anything, everything, everywhere, across, dashboard, system, platform, fleet, "
       "in general, things, altogether"},
      {most,
       "most, top, highest, high, biggest, largest, heaviest, heavy, busiest, busy, worst, slowest, popular, "
       "expensive, priciest, costliest, rank, ranking, the most, hottest, noisiest, most used, most called, "
       "used most, used the most"},
      {least,
       "least, lowest, fewest, smallest, quietest, cheapest, fastest, least used, "
       "used least, used the least"},
      {latest, "last, latest, recent, recently, newest, most recent"},
      {howMany | question, "how many, how much, how often"},
      {howMany, "count, number of"},
      {without, "without, no, not, lack, lacks, missing, dont, doesnt, arent, isnt, unattached, unlinked"},
      {period,
       "minute, minutes, min, mins, m, hour, hours, hr, hrs, h, hourly, day, days, d, daily, today, todays, "
       "yesterday, overnight, last night, this morning, this afternoon, week, weeks, wk, w, weekly, weekend, "
       "month, months, mo, monthly, quarter, year, this hour, this week, this month, this year, these days"},
      {filler,
       "s, sec, secs, seconds, ms, millis, milliseconds, dollar, dollars, usd, bucks, st, nd, rd, th"},
  };
  return entries;
}

}  // namespace mcpstack::planner
