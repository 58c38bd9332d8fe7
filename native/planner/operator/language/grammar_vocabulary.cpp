#include "native/planner/operator/language/vocabulary.h"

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
       "else, own, such, than, their, his, her, them all, hmm, um, uh, oh, ugh, lol, damn, hell, heck, "
       "wtf, the hell, on earth, data, info, information, time, times, over time, entire, whole, full, "
       "complete, quick, brief, short, little, big, total, totals, number, way, mean, means, work, works, "
       "doing, done, take, takes, made, public, available, possible, related, relevant, specific, given, "
       "same, called, named, asap, immediately, temporarily, anymore, somehow, something, anyone, someone, "
       "somebody, anybody, offer, offers, provide, provides, exposes, support for, side, end, far, ago, "
       "past, previous, current state, run, runs, running, ran, set to, pieces, requirements, required, "
       "entry, section, thats, v, vs, people, folks, customers say, smoothly, properly, correctly, "
       "normally, generally, usually, mostly, lets see, see if, ourselves, myself, right away, "
       "straight away, for good, for a bit, for a while, for the moment, for the time being, whatever, "
       "anyway, though, btw, fyi, basically, literally, probably, definitely, totally, completely, "
       "entirely, pretty, quite, super, old, existing one, stupid, dumb, darn, bloody, freaking, send, "
       "sends, stick with, stick to, for everyone, any more, any longer, better, nicer, clearer, shorter, "
       "longer, proper, decent, slightly, simple, basic, plain, exact, particular, certain, whole lot, "
       "a bit, a little, a lot, a couple, a couple of, a bunch of, bunch, straight, directly, permanently, "
       "fully, outright, officially, honestly, frankly, seriously, obviously, apparently, clearly, "
       "real quick, really quick, quick one, quick question, question, out of curiosity, by the way, "
       "in the meantime, meanwhile, at this point, at present, presently, nowadays, as of now, "
       "as it stands, from now on, going forward, from here on, at once, this time, right here, over here, "
       "on here, in here, around, along, away, ahead, down here, guys, friend, sir, bro, man, haha, omg, "
       "tbh, imo, idc, kinda, sorta, gonna, r, ur, yours, mine, ours, itself, themselves, anyhow, "
       "bunch of, piece, bits, parts, part, stuffs, infos, need to know, want to know, like to know, "
       "handy, useful, supposed, supposed to, meant to, able, able to, inside, for it to work, sits, sit, "
       "sitting, lives, belong, belongs, if you were me, if i were you, just so i know, so i know, "
       "out of interest, ai, the ai, merely, or so, for them, for him, for her, rn, in plain english, "
       "i came from, up to date, we hosting, i hosting, dr"},
      {filler | another, "one, ones, another one, new one, one more"},
      {weak,
       "team, staff, developer, developers, owner, admin, viewer, manage, audit, company, card, people, "
       "person, feedback, questions, messages, version, plan, plans, room, path, option, options, ways, "
       "approach, added, removed, updated, created, edited, moved, touched, happened, next, best, pick, "
       "choose, important, worth, begin, paid, paying, price, included, package, install, integrate, "
       "reach, paste, raw, lines, history, come in, coming in, came in, routes, actions, ops, news, "
       "manual, reference, different, security, colleague, coworker, intern, contractor, happy, sound, "
       "hitting, pushed, template, merge, combine, title"},
      {loose,
       "close, close off, pause, resume, lock, lock out, freeze, halt, silence, mute, bench, stop, "
       "suspend, retire, withdraw, deny, suppress, prevent, permit, unleash, let them, sync, sync up, "
       "reconcile, pick it up, pick that up, pick those up, pick them up, catch it up, pull down, "
       "read it again, shut down, cut off, take away, bring back, light up, unlock"},
      {filler | connection, "from clients, from the clients, from all clients, for all clients"},
      {definite, "the, my, our, its"},
      {indefinite, "a, an, another, any"},
      {indefinite | another, "another"},
      {preposition,
       "to, for, of, on, in, from, with, at, by, about, into, onto, as, over, under, through, "
       "via, behind, per, across, during, within, against, between, since, off of, out of, "
       "using, based on, regarding, re"},
      {from, "from, off of, out of"},
      {through, "through, via, use, using"},
      {joiner, "and, then, and then, but, or, plus, after that, afterwards"},
      {reason,
       "because, cause, cuz, coz, bc, so that, since it, since its, since we, since they, as it, as its, "
       "so the, so they, so we can, so i can, so it can, so nobody, so no one, so clients, so agents, "
       "so people, given that, seeing as, now that, in order to, that way, due to, owing to, as we, "
       "as they, as nobody, as no one, cos, becuase"},
      {relative, "that, which, who, whose, thats, whatever"},
      {copula | question,
       "is, are, was, were, am, does, do, did, has, have, will, would, should, shall, could, can, may, must"},
      {copula | question | negation,
       "isnt, arent, wasnt, werent, doesnt, didnt, hasnt, havent, wont, cant, shouldnt, dosent, doesent, "
       "couldnt"},
      {speaker,
       "i, we, they, he, she, im, ive, id, ill, weve, theyre, its, it, nobody, people, heres, here is, "
       "weare, wewill, wed, youre"},
      {pronoun,
       "it, its, that, them, those, they, that one, same one, pick it up, pick that up, pick those up, "
       "pick them up"},
      {here,
       "this, these, current, here, selected, this one, highlighted, chosen, currently selected, "
       "on screen, onscreen"},
      {courtesy,
       "just, now, ok, okay, so, hey, hi, yo, also, actually, quickly, first, finally, alright, right, "
       "well, oh, hmm, um, ugh, dude, mate, buddy, great, cool, fine, yes, yeah, sure, thanks, go ahead, "
       "go ahead and, go and, lets, let us, i want to, i want you to, i need to, i need you to, "
       "id like to, id like you to, i would like to, i would like you to, id love to, we need to, "
       "we want to, we have to, i have to, we should, you should, you can, need to, want to, wanna, "
       "i wanna, gotta, time to, its time to, help me, try to, try and, feel free to, do me a favor, "
       "do me a favour, for now, temporarily, immediately, force, bulk, manually, simply, instead, "
       "operator, right now, urgent, asap, quick, please to, i want that you, i need that you, "
       "i would like that you, can you please, sorry, oops, hello, nice, perfect, awesome, anyway, btw, k, "
       "kk, alrighty, righto, listen, hiya, good morning, good afternoon, thx, ty, cheers, thank you, yep, "
       "yup, try, lemme, let me, i wish to, i would love to, wed like to, we would like to, we gotta, "
       "we ought to, we must, i must, you need to, you have to, you must, you may, i think we should, "
       "i think you should, i guess we should, i want us to, i need us to, id like us to, be a dear and, "
       "be so kind as to, i ask you to, im asking you to, make sure to, make sure you, be sure to, "
       "remember to, dont forget to, do not forget to, go on and, come on, cmon, real quick, "
       "straight away, right away, ive decided to, weve decided to, we decided to, we agreed to, "
       "im ready to, were ready to, proceed to, id rather, best to, better to, better just, also please, "
       "set that up, set it up for me, set one up, make it happen, make that happen, take care of it, "
       "take care of that, sort that out for me, move it there, put it there, from now on, going forward, "
       "so now, if you can, if you could, if possible, if you dont mind, when you can, "
       "when you get a chance"},
      {courtesy | polite,
       "please, pls, plz, plse, kindly, can you, could you, would you, will you, can u, could u, would u, "
       "can ya, can we, could we, mind, would you mind, do you mind, any chance you could, "
       "any chance you can, would you be able to, itd be great if you could, "
       "it would be great if you could, pleas, plez, pleez, please can you, can you just, could you just, "
       "could ya, will u, can you go ahead and, would you kindly, could you kindly, "
       "i was wondering if you could, i wonder if you could, wondering if you could, "
       "was wondering if you could, i was hoping you could, hoping you can, id appreciate it if you could, "
       "i would appreciate it if you could, would be great if you could, think you could, "
       "do you think you could, do you think you can, any way you could, why dont you, why dont we, "
       "how about you, how about we, can i get, could i get, can i have, could i have, may i have, "
       "can we get, could we get, can we have, could we have"},
      {aside,
       "when you get a sec, when you have a sec, when you get a second, when you have a second, "
       "when you get a moment, when you have a moment, when you get a minute, when you have a minute, "
       "when you get a chance, when you have a chance, when you have time, when you can, whenever you can, "
       "whenever youre ready, when youre ready, at your convenience, as soon as you can, "
       "as soon as possible, if you would, if you will, if you can, if you could, if you please, "
       "if you dont mind, if you wouldnt mind, if possible, if thats ok, if that is ok, if thats okay, "
       "if that is okay, if thats alright, if thats possible, if you have a sec, if you have a moment, "
       "if its not too much trouble, thanks in advance, thank you in advance, tia, kthx, kthxbye, "
       "thanks a lot, thanks so much, thank you very much, many thanks, much appreciated, appreciate it, "
       "please and thank you, before i forget, one more thing, one last thing, last thing, another thing, "
       "first things first, quick q, quick question, dumb question, silly question, stupid question, "
       "quick favor, quick favour, hi team, hey team, hi there, hey there, hello there, "
       "sorry to bother you, while youre at it, while you are at it, while im here, its urgent, "
       "it is urgent, this is urgent, no rush, no hurry"},
      {wish,
       "i want, i need, id like, i would like, we need, we want, should be, must be, needs to be, "
       "need to be, has to be, make sure, ensure, wed like, we would like, i would love, ought to be, "
       "have to be, should now be, should sit, can i get, could i get, can we get, could we get, "
       "can we have, could we have, it would be nice to have, itd be nice to have, "
       "it would be great to have, itd be great to have, it would be good to have, id love, id prefer, "
       "id rather have, lets have, please have"},
      {unwish,
       "i dont want, we dont want, i do not want, we do not want, dont want, i no longer want, "
       "we no longer want, shouldnt be, should not be, should no longer be, must not be, mustnt be, "
       "must no longer be, doesnt need to be, does not need to be, no longer needs to be, should never be"},
      {question,
       "what, whats, wat, wht, when, who, whos, whether, how about, do i need, do we need, any idea, wot, "
       "whta, wut, any clue, do you know, any way to"},
      {question | which, "which, what are the, whichever, wich, witch, whch"},
      {question | why,
       "why, whys, y, how come, what caused, whats causing, what is causing, root cause, cause of, reason, "
       "since when, why not, wy, what gives, how did that happen, whats behind that, the cause, causing, "
       "rca, postmortem, post mortem, when did it start, when did that start, when did this start, "
       "when did they start, when it started, how long has, how long have, what is the reason, why cant i, "
       "why can i not, status codes, status code, error codes, error code"},
      {question | how,
       "how, how do i, how do we, how can i, how to, how would i, how does, what happens, "
       "what would happen, what will happen, is it safe, is it possible, are you able to, what does, "
       "should i, should we, do i have to, is it ok to, is it okay to, is it wise, is it a good idea, "
       "is it worth, is possible, would it be ok, would it be possible, what it takes, what does it take, "
       "what would it take, steps to, the steps, implications, consequences, impact of, effect of, "
       "risk of, risks of, what is needed, whats needed, whats required, what is required, whats involved, "
       "what do i need, what do we need, what will i need, what would i need, how long do, how long does, "
       "how long are"},
      {question | howIs,
       "how is, how are, hows, how was, how were, how has, how have, how did, hows it, how is it, "
       "how are we"},
      {question | where, "where, wheres, where do i, where can i, where is, where are"},
      {question | mayI,
       "can i, could i, may i, am i able to, why cant i, why can i not, who can, am i allowed, "
       "am i permitted, am i authorized, are we allowed, do i get to, will it let me, can my account, "
       "can my role, would i be able to, will i be able to, would i be allowed, do i need an admin, "
       "do i have the right to, do i have the rights"},
      {past, "did, was, were, who, when, ago, last time"},
      {hypothetical,
       "if, what if, suppose, supposing, imagine, assuming, pretend, hypothetically, in theory, maybe, "
       "perhaps, might, unless, in case, thinking, considering, wondering, wonder, curious, planning, "
       "not sure, unsure, when, whenever, once, until, till, til, before, after, later, tomorrow, tonight, "
       "someday, eventually, next week, next month, on monday, on tuesday, on wednesday, on thursday, "
       "on friday, on saturday, on sunday, not yet, not now, remind, schedule, every day, every hour, "
       "every night, every week, said, says, told, suggested, suggests, recommends, wrote, asked, dry run, "
       "simulate, preview, provided, provided that, providing, as long as, so long as, as soon as, "
       "only if, depending, pending, subject to, in the event, were i to, were we to, lets say, say i, "
       "say we, theoretically, possibly, potentially, tempted, debating, contemplating, thought about, "
       "think about, consider, undecided, either, next time, next sprint, next quarter, in future, "
       "in the future, at some point, one day, some day, soon, wants me to, wants us to, mentioned, "
       "claims, claimed, typed, quote, according to, example, for example, eg, note to self, reminder, "
       "almost, nearly, accidentally, by mistake, what would, pros and cons, toying with, mulling, "
       "on the fence, weighing, what do you think, thoughts, your thoughts, your opinion, or keep, "
       "or leave, yes or no, good idea, bad idea"},
      {timing,
       "soon, tomorrow, tonight, later, before, after, next week, next month, next sprint, next quarter, "
       "on monday, on tuesday, on wednesday, on thursday, on friday, on saturday, on sunday, almost, "
       "nearly, accidentally, by mistake"},
      {negation,
       "not, dont, do not, never, no, no need to, avoid, cannot, mustnt, wouldnt, nor, rather not, "
       "refrain, under no circumstances, without, leave, dnt, donot, dun, no way, by no means, "
       "stop trying to, i dont want to, we dont want to, i do not want to, we do not want to, "
       "dont want to, i dont want you to, no reason to"},
      {negation | except | all, "anything but, anything except"},
      {nothing, "nothing, none, neither"},

      {yes,
       "yes, yeah, yep, yup, sure, ok, okay, do it, do that, do so, go ahead, go for it, please do, "
       "confirm, proceed, correct, sounds good, yea, aye, absolutely, of course, affirmative, yes please, "
       "lets do it, make it so, go on then, prepare it, fine, alright"},
      {no, "no, nope, nah, no thanks"},
      {retraction,
       "never mind, nevermind, nvm, forget it, forget that, forget about it, scratch that, cancel that, "
       "cancel it, just kidding, kidding, jk, actually no, wait no, no wait, actually dont, wait dont, "
       "on second thought, ignore that, skip it, skip that, leave it, hold off, or not, idk, dunno, "
       "i dont know, hold on, hang on, disregard, disregard that, strike that, i changed my mind, "
       "changed my mind, i take that back, dont bother"},
      {again, "again, try again, retry, once more, one more time, repeat, fresh, afresh, anew"},
      {greeting, "hi, hello, hey, yo, howdy, good morning, morning, good afternoon, good evening"},
      {thanks, "thanks, thank you, thx, ty, cheers, great, cool, nice, perfect, awesome, got it, bye"},
      {help,
       "help, what can you do, what do you do, who are you, what are you, commands, capabilities, "
       "what can i ask, what can you help, how do you work, examples, mcp stack do, what is mcp stack, "
       "whats mcp stack, what is this app, what is this thing, what can you do for me, how can you help, "
       "what are you for, what are you able to do, what do you know, how do i use you, what can i say, "
       "what should i ask, im lost, what cant you do, what can you not do, your limits, your limitations, "
       "are you an llm, are you an ai, are you a bot, are you human, are you a human, are you chatgpt, "
       "are you a language model, what model are you"},
      {offTopic,
       "joke, jokes, poem, poems, haiku, limerick, song, sing, story, recipe, riddle, horoscope, essay, "
       "lyrics, movie, movies, translate, what time is it, whats the time, meaning of life, how are you"},
      {general,
       "supported, supports, protocol, how long do, how long does, how long are, expire, expires, default, "
       "by default, stored, retention, retained, encrypted, selfhost, self host, docker, license, backup, "
       "back up, compatible"},
      {whatAbout,
       "what about, how about, and for, same for, same but, same thing, instead, now for, i meant"},
      {correction,
       "i meant, meant, i mean, instead, sorry, oops, whoops, my bad, wrong one, rather, make that"},
      {only,
       "only, just, filter, narrow, limit to, limit it to, restrict to, hide the successful, "
       "hide successful, exclude successful, exclude the successful"},
      {also, "too, also, as well, same for, do the same, likewise, in addition"},
      {except,
       "except, except for, but not, all but, everything but, other than, apart from, besides, excluding, "
       "instead of, rather than, not, leave, keep, but nothing, and nothing, but none"},
      {ordinal, "first, second, third, fourth, fifth, former, latter, last one"},

      {called,
       "called, named, titled, with the name, with name, under the name, with the name of, "
       "under the name of, by the name of, labelled, labeled, known as"},
      {giveName,
       "call it, name it, title it, call this, call this server, name this server, call this agent, "
       "name this agent, should be called, should be named, be called, should be renamed, "
       "should be renamed to, needs to be renamed to, needs renaming to, call that, name that, "
       "call this one, name this one, name him, name her, needs to be called, ought to be called, "
       "ought to be named, to be called, to be named, must be called, should go by"},
      {becomes,
       "to say, to read, to be, should be, should say, should read, saying, that says, so it says, "
       "so it reads, so that it says, so that it reads, to just say, needs to say, needs to be, "
       "ought to say, must be, to become, becomes, will be"},
      {prompt | becomes, "prompt say, prompt read, instructions say"},
      {description | becomes, "description say, description read"},
      {becomes | filler, "go with, lets go with"},
      {instruct | add | prompt,
       "tell it to, tell the agent to, tell this agent to, tell the bot to, tell this bot to, "
       "instruct it to, instruct the agent to, instruct this agent to, teach it to, get it to, "
       "have the agent, have this agent"},
      {purpose,
       "that handles, which handles, to handle, that does, that deals with, to deal with, that helps with, "
       "to help with, that answers, to answer, that takes care of, to take care of, that manages, "
       "dedicated to, handling, that looks after, to look after, that covers, that works on, "
       "that responds to"},

      {all,
       "all, every, each, everything, all but, everything but, both, them all, the rest, all of them, "
       "all of it, the lot, whatever is, whatevers"},
      {wide, "anything, everything, system, things"},
      {wide | global,
       "overall, everywhere, across, dashboard, platform, fleet, in general, altogether, globally, global, "
       "orgwide, org wide, company wide, in total, all up, whole org, whole account, whole system, estate, "
       "anything else, everything else, elsewhere"},
      {most,
       "most, top, highest, high, biggest, largest, heaviest, heavy, busiest, busy, worst, slowest, "
       "popular, expensive, priciest, costliest, rank, ranking, the most, hottest, noisiest, most used, "
       "most called, used most, used the most, hungriest, greediest, leading, leader, leaderboard, "
       "sort by, sorted by, order by, rank by, ranked, outliers, outlier, hog, hogs, hogging, top talkers, "
       "flakiest, sickest, chattiest, dearest"},
      {least,
       "least, lowest, fewest, smallest, quietest, cheapest, fastest, least used, "
       "used least, used the least"},
      {latest,
       "last, latest, recent, recently, newest, most recent, the most recent, most recently, "
       "the most recently, freshest, lately, just now"},
      {remaining,
       "left, remaining, remain, remains, rests, leftover, left over, to spare, runway, still have, "
       "still has, still got, blow, exceed, exceeded, over budget, out of money, unspent, unused budget, "
       "still spend, can it spend, can still, afford"},
      {howMany | question, "how many, how much, how often"},
      {howMany, "count, number of, counts, tally, amount of"},
      {without, "without, no, not, lack, lacks, missing, dont, doesnt, arent, isnt, unattached, unlinked"},
      {period,
       "minute, minutes, min, mins, m, hour, hours, hr, hrs, h, hourly, day, days, d, daily, today, "
       "todays, yesterday, overnight, last night, this morning, this afternoon, week, weeks, wk, w, "
       "weekly, weekend, month, months, mo, monthly, quarter, year, this hour, this week, this month, "
       "this year, these days, tdy, fortnight, mtd, month to date, so far today, this evening, mth, mths, "
       "wks, dys"},
      {filler,
       "s, sec, secs, seconds, ms, millis, milliseconds, dollar, dollars, usd, bucks, st, nd, rd, th"},
  };
  return entries;
}

}  // namespace mcpstack::planner
