#include "native/planner/operator/language/vocabulary.h"

namespace mcpstack::planner {

std::span<const VocabularyEntry> actionVocabulary() {
  using enum Sense;
  static constexpr VocabularyEntry entries[] = {
      {show,
       "show, list, ls, display, give, gimme, get, fetch, find, see, view, tell, print, pull, pull up, "
       "grab, look at, take a look, have a look, look up, let me see, let me know, search, check, tail, "
       "dump, enumerate, report, copy, remind me, shw, sho, present, read me, read out, read back, "
       "drop me, shoot me, throw me, hand me, send me the, send me a, bring me the, get me, load up, "
       "browse, scroll, page through, let me read, lemme see, peek, peek at, glance at, look through, "
       "surface, retrieve, query, locate, identify, spit out, cat, next page, load more, export, download, "
       "skim, rattle off, reel off, eyeball, look over"},
      {go,
       "open, open up, go, go to, goto, go back to, back to, take me, bring me, send me, get me to, "
       "navigate, jump, head, hop, switch to, visit, bring up, nav, cd, take us, bring us, get us to, "
       "send us, drop me in, drop me into, drop me on, drop me at, put me on, put me in, point me to, "
       "lead me, direct me, redirect, redirect me, teleport, beam me, move me, flip to, skip to, "
       "switch over to, switch me to, swing over, pop over, pop open, head over, head to, return to, "
       "enter, enter in, enter into, go into, drill into, click into, route me, walk me to, zip to, "
       "click on, click, tap on, tap, get me into, get me onto, let me into"},
      {show | go, "pull up"},
      {explain,
       "explain, what is a, what is an, whats a, whats an, what are, meaning, define, purpose, teach, "
       "walk me through, understand, guide, http route, http method, http path, eli5, clarify, "
       "explanation, whats the point, what is the point, point of, what is meant, definition of, primer, "
       "intro, introduction, tutorial, help me understand, learn, concept, looking at, good for, used for, "
       "fit together, confused, what exactly is, what is this for, whats this for"},
      {explain | setup,
       "setup instructions, setup guide, setup steps, setup help, install instructions, "
       "installation instructions"},
      {summarize,
       "summarize, summarise, summary, sum up, recap, rundown, tldr, describe, details, detail, "
       "tell me about, tell me more, brief me, update me, an update, any update, update on, status update, "
       "catch me up, inspect, snapshot, sitrep, glance, lay of the land, big picture, birds eye, "
       "high level, lowdown, gist, report, digest, briefing, state of the union, state of play, "
       "short version, quick version, long story short, in a nutshell, nutshell, bring me up to speed, "
       "get me up to speed, up to speed, fill me in, clue me in, run down, run me through, rollup, "
       "roll up, roundup, round up, wrap up, synopsis, outline, highlights, headlines, key facts, basics, "
       "essentials, vitals, readout, scorecard, scoop, skinny, the story, where do we stand, "
       "where things stand, where are we, standup, pulse, tl dr, sup, wassup, profile of, elevator pitch, "
       "flavour, flavor, a feel for, a sense of, tl, describe it to me, describe it for me, "
       "describe this server to me, describe this agent to me"},
      {summarize | global,
       "dashboard stats, dashboard statistics, org stats, organization stats, overall stats, "
       "dashboard numbers, headline numbers"},
      {diagnose,
       "diagnose, diagnostic, diagnostics, diag, diagnosis, health check, health checks, healthcheck, "
       "hosting check, hosting checks, checks, smoke, smoke test, smoketest, test, ping, probe, verify, "
       "reachable, sanity check, checkup, connectivity, self test, reach the upstream, reach its upstream, "
       "reach the backend, reach the api, tools list, respond, responds, validate, kick the tires, "
       "once over, dns, tls, ssl, certificate, cert, preflight, pre flight, selftest, selfcheck, "
       "self check, check up, tests, testing, liveness, readiness, heartbeat, handshake, answering, "
       "answers requests, responding to requests, is it reachable, reachability, poke, exercise, examine, "
       "triage it, run a check, do a check, quick check, full check, make a test, do a test, make a check, "
       "make a diagnostic, sanity, doctor, through its paces, end to end, toolslist, diags, scan, "
       "hosting health, hosting status, check hosting, check the hosting, hosting ok, hosting, "
       "serving tools, serving its tools, up and serving, lists its tools, actually works, really works, "
       "still works"},
      {chart,
       "chart, charts, graph, graphs, plot, visualize, visualise, draw, trend, trends, trending, "
       "histogram, timeline, over time, visual, visually, graphic, graphics, graphical, graphically, "
       "diagram, curve, sparkline, picture, viz, time series, timeseries, day by day, hour by hour, "
       "per day, per hour, by day, by hour, illustrate, sketch, evolution"},
      {chart | error, "getting worse, getting better, got worse, got better, improving, worsening"},
      {compare,
       "compare, comparison, versus, vs, breakdown, break down, break it down, break that down, by server, "
       "per server, by tool, per tool, by caller, side by side"},

      {create,
       "create, make, build, generate, set up, setup, spin up, stand up, provision, register, start a, "
       "start an, need a, need an, want a, want an, i need a, i need an, i want a, i want an, we need a, "
       "we need an, id like a, id like an, i would like a, i would like an, mint, issue a, issue me, mk, "
       "creat, whip up, knock up, put together, throw together, fire up, bring up a, bring up an, "
       "open a new, start a new, kick off a, scaffold, bootstrap, initialize, init, instantiate, "
       "establish, spawn, craft, prepare a, prepare an, get me a new, give me a new, need another, "
       "i need another, we need another, want another, i want another, we want a, we want an, wed like a, "
       "wed like an, could use a, could use an, we could use a, i could use a, launch a, launch an, "
       "can i get a new, can i have a new, id love a, id love an, wed love a, wed love an, i would love a, "
       "i would love an, set me up with, set us up with, need one more, i need one more, we need one more, "
       "want one more, whip me up"},
      {add, "add, give, append, include, insert"},
      {import,
       "import, host, wrap, convert, onboard, publish, deploy, proxy, ingest, mcpify, load in, bring in"},
      {update,
       "update, change, set, edit, modify, alter, adjust, replace, rewrite, reword, bump, raise, increase, "
       "lower, reduce, decrease, cap, point, repoint, describe it, describe this server, "
       "describe this agent, use, amend, revise, tweak, correct the, overwrite, redo, rephrase, swap out, "
       "fix up, fill in, boost, shrink, extend, shorten, lengthen, improve, chg, upd, double, halve"},
      {update | prompt, "fix the prompt"},
      {update | description, "fix the description"},
      {rename, "rename, retitle, relabel, rebrand, rechristen, fix the name, change name, mv"},
      {enable,
       "enable, activate, reenable, reactivate, allow, expose, unblock, unhide, unlock, permit, "
       "let agents, let clients, let users, let people, allow agents to, allow clients to, allow users to, "
       "bring back, light up, whitelist, allowlist, unmute, unpause, unsuspend, unban, undisable, "
       "reinstate, reexpose, reallow, open up access to, let the agents, let them, make active, "
       "make available, make usable, make callable, should be able to, need to be able to, "
       "needs to be able to, must be able to, power on, resume, unleash"},
      {disable,
       "disable, deactivate, block, hide, kill, disallow, forbid, ban, stop, stop exposing, pause, "
       "suspend, mute, shut down, prevent, lock down, stop agents, stop clients, stop users, stop people, "
       "block agents from, prevent agents, prevent clients, prevent users, prevent people, cut off, "
       "revoke access to, remove access to, nuke access to, cut access to, block access to, take away, "
       "blacklist, blocklist, denylist, deny, silence, suppress, unexpose, unpublish, withdraw, retire, "
       "sunset, deprecate, freeze, halt, close, close off, shut off, shutoff, turnoff, power off, lock, "
       "lock out, bench, axe, pull the plug on, make inactive, make unavailable, stop offering, "
       "stop serving, stop allowing, stop letting, stop anyone, stop everyone, keep agents from, "
       "keep clients from, keep people from, shouldnt be able to, should not be able to, "
       "should no longer be able to, must not be able to, nobody should be able to, "
       "no one should be able to, noone should be able to, nobody should be calling, nobody should call, "
       "no one should call, dont let agents, dont let clients, dont let anyone, dont let people, "
       "do not let agents, do not let anyone, i dont want agents, we dont want agents, "
       "i dont want clients, we dont want clients, i dont want anyone, we dont want anyone, "
       "i dont want people, we dont want people, lock this down, lock it down, stop sending, stop it from"},
      {disable | all | except, "only keep, keep only, leave only, only leave, keep just"},
      {toggle, "turn, switch, toggle, flip, shut, flick"},
      {refresh, "refresh, reload, revalidate, f5, rerender, redraw, load again, actualize"},
      {redeploy,
       "redeploy, reimport, resync, sync, regenerate, regen, rebuild, refetch, reread, reparse, rescan, "
       "repull, pull in, pull the latest, retry the deploy, retry the deployment, rerun the deploy, "
       "rerun the deployment, do a refresh, run a refresh, trigger a refresh, pull them in, pull those in, "
       "pull it in, pick up the new, pick up the latest, pick them up, deploy again, deploy it again, "
       "try deploying, reingest, reindex, reprocess, redownload, resynchronize, synchronize, synchronise, "
       "sync up, reconcile, pick up the changes, pick up changes, pick up those changes, pick it up, "
       "pick that up, pick those up, pull the changes, pull the new, pull the updated, pull down, "
       "pull that in, pull latest, pull it again, grab the new, fetch the new, fetch it again, "
       "read it again, import again, import it again, retry the import, retry deploy, retry the refresh, "
       "retry the failed deploy, rerun the import, redo the import, kick off a refresh, kick off a deploy, "
       "trigger a deploy, trigger a redeploy, bring up to date, bring it up to date, catch it up"},
      {attach,
       "attach, link, connect, hook, hook up, wire, wire up, bind, associate, assign, plug, reattach, "
       "should go through, should be behind, should sit behind, join, pair, mount, enroll, tie, relink, "
       "reconnect, plug in, should use, should route through, needs to go through, needs to be behind, "
       "needs to sit behind, must go through, should go behind, should live behind, belongs behind, "
       "belongs on, front this with, front it with"},
      {detach,
       "detach, unlink, disconnect, unhook, unbind, unattach, unassign, unplug, disassociate, stop using, "
       "decouple, unpair, unmount, unwire, untie, delink, deattach, dettach, dissociate, unenroll, "
       "cut loose, stop routing, stop fronting"},
      {move,
       "move, put, stick, place, route, swap, migrate, switch, transfer, shift, relocate, reroute, "
       "reassign, throw, slap, park, tuck"},
      {remove,
       "remove, drop, get rid of, take off, take out, yank, pull off, pull out, strip, ditch, lose, eject, "
       "evict, quit, kick off of, unregister, deregister"},
      {clear, "clear, blank, empty, reset, unset"},
      {destroy,
       "delete, del, rm, destroy, erase, wipe, purge, nuke, trash, tear down, decommission, archive, "
       "eliminate, scrap, obliterate, bin, junk, discard, terminate, deprovision, teardown, blow away, "
       "expunge, dispose of, shred, want this gone, want it gone"},
      {invite,
       "invite, promote, demote, kick, offboard, reinvite, deactivate user, transfer ownership, "
       "hand over ownership"},
      {purchase,
       "upgrade, downgrade, buy, purchase, pay, top up, subscribe, unsubscribe, cancel, refund, topup, "
       "recharge, refill, renew, reload credits"},
      {rotate, "rotate, revoke, reveal, reissue, cycle, rekey, unmask, invalidate"},
      {rollBack,
       "roll back, rollback, roll, revert, restore, go back to the previous, switch back to the previous, "
       "go back to the old, go back a version, go back one, rewind, back out, undeploy, "
       "previous version back, redeploy the previous, redeploy the old, deploy the previous, "
       "go back to the last, return to the previous, undo the deploy, undo the last deploy, "
       "undo the deployment, undo the last deployment, go back to how it was, back to how it was, "
       "back to what it was, back to the last good, last known good, previous revision back, want it back, "
       "want the old one back"},
      {scale,
       "scale, autoscale, restart, reboot, resize, replicas, replica, instances, bounce, recycle, "
       "power cycle, upsize, downsize, scale up, scale down, scale out, more memory, more cpu, "
       "more capacity, more workers, pods"},
      {undo,
       "undo, change it back, put it back, take that back, take it back, reverse that, reverse it, "
       "revert that, revert my change, revert that change, revert the change, ctrl z, switch it back, "
       "set it back"},
      {fix,
       "fix, repair, resolve, troubleshoot, debug, investigate, look into, dig into, figure out, dig in, "
       "dig, get to the bottom, sort out, sort it out, remedy, mitigate, solve, unbreak, heal, track down, "
       "find out why, work out why, analyze, analyse, root cause it"},
  };
  return entries;
}

}  // namespace mcpstack::planner
