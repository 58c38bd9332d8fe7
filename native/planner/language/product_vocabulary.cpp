#include "native/planner/language/vocabulary.h"

namespace mcpstack::planner {

std::span<const VocabularyEntry> productVocabulary() {
  using enum Sense;
  static constexpr VocabularyEntry entries[] = {
      {show,
       "show, list, ls, display, give, gimme, get, fetch, find, see, view, tell, print, pull, pull up, grab, "
       "look at, take a look, have a look, look up, let me see, let me know, search, check, tail, dump, "
       "enumerate, report, copy, remind me"},
      {go,
       "open, open up, go, go to, goto, go back to, back to, take me, bring me, send me, get me to, "
       "navigate, jump, head, hop, switch to, visit, bring up, nav, cd"},
      {explain,
       "explain, what is a, what is an, whats a, whats an, what are, meaning, define, purpose, teach, "
       "walk me through, understand, guide, http route, http method, http path"},
      {summarize,
       "summarize, summarise, summary, sum up, recap, rundown, tldr, describe, details, detail, "
       "tell me about, tell me more, brief me, update me, an update, any update, update on, status update, "
       "catch me up, inspect, snapshot, sitrep, glance, lay of the land, big picture, birds eye, high level, "
       "lowdown, gist, report, digest, briefing, state of the union, state of play"},
      {diagnose,
       "diagnose, diagnostic, diagnostics, diag, diagnosis, health check, health checks, healthcheck, "
       "hosting check, hosting checks, checks, smoke, smoke test, smoketest, test, ping, probe, verify, "
       "reachable, sanity check, checkup, connectivity, self test, reach the upstream, reach its upstream, "
       "reach the backend, reach the api, tools list, respond, responds, validate, kick the tires, "
       "once over, dns, tls, ssl, certificate, cert"},
      {chart,
       "chart, charts, graph, graphs, plot, visualize, visualise, draw, trend, trends, trending, histogram, "
       "timeline, over time, visual, visually"},
      {compare,
       "compare, comparison, versus, vs, breakdown, break down, break it down, break that down, by server, "
       "per server, by tool, per tool, by caller, side by side"},

      {create,
       "create, make, build, generate, set up, setup, spin up, stand up, provision, register, start a, "
       "start an, need a, need an, want a, want an, i need a, i need an, i want a, i want an, we need a, "
       "we need an, id like a, id like an, i would like a, i would like an, mint, issue a, issue me"},
      {add, "add, give"},
      {import, "import, host, wrap, convert, onboard, publish, deploy, proxy"},
      {update,
       "update, change, set, edit, modify, alter, adjust, replace, rewrite, reword, bump, raise, increase, "
       "lower, reduce, decrease, cap, point, repoint, describe it, describe this server, "
       "describe this agent, use"},
      {rename, "rename, retitle, relabel"},
      {enable,
       "enable, activate, reenable, reactivate, allow, expose, unblock, unhide, unlock, permit, "
       "let agents, let clients, let users, let people, allow agents to, allow clients to, "
       "allow users to, bring back, light up"},
      {disable,
       "disable, deactivate, block, hide, kill, disallow, forbid, ban, stop, stop exposing, pause, suspend, "
       "mute, shut down, prevent, lock down, stop agents, stop clients, stop users, stop people, "
       "block agents from, prevent agents, prevent clients, prevent users, prevent people, cut off, "
       "revoke access to, remove access to, nuke access to, cut access to, block access to, take away"},
      {disable | all | except, "only keep, keep only, leave only, only leave, keep just"},
      {toggle, "turn, switch, toggle, flip, shut"},
      {refresh, "refresh, reload, revalidate"},
      {redeploy,
       "redeploy, reimport, resync, sync, regenerate, regen, rebuild, refetch, reread, reparse, rescan, "
       "repull, pull in, pull the latest, retry the deploy, retry the deployment, rerun the deploy, "
       "rerun the deployment, do a refresh, run a refresh, trigger a refresh, pull them in, "
       "pull those in, pull it in, pick up the new, pick up the latest, pick them up, deploy again, "
       "deploy it again, try deploying"},
      {attach,
       "attach, link, connect, hook, hook up, wire, wire up, bind, associate, assign, plug, reattach, "
       "should go through, should be behind, should sit behind"},
      {detach,
       "detach, unlink, disconnect, unhook, unbind, unattach, unassign, unplug, disassociate, stop using"},
      {move, "move, put, stick, place, route, swap, migrate, switch"},
      {remove, "remove, drop, get rid of, take off, take out"},
      {clear, "clear, blank, empty, reset, unset"},
      {destroy,
       "delete, del, rm, destroy, erase, wipe, purge, nuke, trash, tear down, decommission, archive"},
      {invite, "invite, promote, demote, kick"},
      {purchase, "upgrade, downgrade, buy, purchase, pay, top up, subscribe, unsubscribe, cancel, refund"},
      {rotate, "rotate, revoke, reveal, reissue"},
      {rollBack,
       "roll back, rollback, roll, revert, restore, go back to the previous, switch back to the previous, "
       "go back to the old, go back a version, go back one"},
      {scale, "scale, autoscale, restart, reboot, resize, replicas, replica, instances"},
      {undo, "undo, change it back, put it back"},
      {fix,
       "fix, repair, resolve, troubleshoot, debug, investigate, look into, dig into, figure out, dig in, "
       "dig, get to the bottom, sort out, sort it out"},

      {server, "server, srv, api, service, backend, upstream, integration"},
      {servers,
       "servers, apis, services, mcps, backends, integrations, what weve got, what we have, what do we have, "
       "what do i have, whats running, what is running, by server, per server, server urls, urls, "
       "server list, server names"},
      {agent, "agent, bot, assistant, chatbot"},
      {agents, "agents, bots, assistants, chatbots"},
      {gateway, "gateway, gw, gate way"},
      {gateways, "gateways, gws"},
      {tool,
       "tool, function, operation, which endpoint, what endpoint, slowest endpoint, "
       "this endpoint, that endpoint"},
      {tools,
       "tools, functions, endpoints, operations, ops, actions, methods, toolset, coverage, by tool, "
       "per tool, what can it do, what can this do, what can this server do, tool list"},

      {name, "name, names, title, display name"},
      {description,
       "description, desc, blurb, describe it, describe this server, describe this agent, described"},
      {prompt, "prompt, system prompt, instructions, instruction, system message, persona"},
      {budget, "budget, budgets, allowance, spending limit, spend limit, spending cap, spend cap, cap"},
      {timeout, "timeout, time limit, before timing out"},
      {spec,
       "spec, specs, specification, openapi, open api, swagger, schema, oas, definition, openapi doc, "
       "openapi docs, openapi document, openapi file, spec file, swagger file, swagger doc, api docs, "
       "api spec, api definition, yaml"},
      {url,
       "url, urls, uri, address, endpoint, the link, a link, hosted, connection string, server urls, "
       "link me, link to this, link to it, link to the, link for"},
      {baseUrl,
       "base url, baseurl, base address, upstream url, upstream address, api url, api address, point, "
       "forwarded, forward to, forwards to, proxy to, proxies to, send requests to, sends requests to, "
       "send calls to, sends calls to, send traffic to, sends traffic to"},
      {credential, "credential, credentials, creds, secret, secrets, password, bearer, token"},

      {logs,
       "log, logs, history, entries, records, events, rows, lines, output, build output, "
       "build log, build logs, tail"},
      {requests, "request, requests, reqs, req, call, calls, tool calls, api calls, invocations, hits"},
      {usage,
       "usage, traffic, volume, load, throughput, analytics, metrics, stats, statistics, numbers, "
       "busy, busiest, quietest, popular, most used, least used, most called, used most, "
       "used the most, active, rate"},
      {latency,
       "latency, latencies, p50, p90, p95, p99, percentile, percentiles, median, response time, "
       "response times, speed, performance, perf, fast, fastest, faster, slowest, slower, duration, "
       "how long, timing, timings, responding, responsive, snappy, delay, delays, millis"},
      {latency | trouble, "slow, slowly, slowness, sluggish, laggy, lag, lagging, crawling, forever"},
      {error,
       "error, errors, err, errs, errored, failed, failure, failures, fail, fails, exceptions, xx, "
       "unsuccessful, timeouts, bad, rejected, went wrong, hide the successful, hide successful, "
       "exclude successful, exclude the successful, throwing, threw, bounced, non200"},
      {success, "success, successes, successful, succeeded, succeed, passed, worked, went through"},
      {trouble,
       "failing, erroring, broken, broke, break, breaking, down, flaky, flakey, flaking, unstable, "
       "unreliable, unhealthy, degraded, wrong, issue, issues, problem, problems, trouble, on fire, burning, "
       "outage, outages, incident, incidents, alerts, misbehaving, acting up, playing up, struggling, dying, "
       "dead, sick, unhappy, red, busted, borked, crashing, timing out, not working, isnt working, "
       "doesnt work, arent working, stopped working, not healthy, arent healthy, isnt healthy, not ok, "
       "attention, worry, worried, concerning, complaining, up with, the matter, the deal, paged, culprit, "
       "to blame, needs fixing, need fixing, to fix, needs work, blew up, blow up, blown up, borken, hosed, "
       "fried, toast, stuck, hanging, hangs, crash, crashed, crashes, choking, melting, spiking, bleeding, "
       "flapping, wonky, janky, funky, weird, odd, strange, suspicious, anomaly, anomalies, unusual, "
       "glitchy, buggy, bug, fault, faults, faulty, offline, unreachable, not responding, unresponsive, "
       "warning, warnings, at risk, fires, fire, hurting"},
      {health | trouble, "going on here, happening here"},
      {health,
       "health, healthy, status, statuses, state, alive, working, uptime, going on, going, doing, "
       "holding up, all good, green, shape, live, online, happening, situation, stable, looking, all well, "
       "how are we, hows it, how is it"},
      {deployment,
       "deployment, deployments, deploy, deploys, deployed, redeployed, release, releases, rollout, "
       "revision, revisions, version, builds, build log, build logs, refreshed, refreshes, synced, shipped, "
       "last refresh, build output, latest build, last build, pipeline"},
      {deployment | activity,
       "deploy history, deployment history, release history, deployment operations, deployments, deploys"},
      {deployment | error, "refresh failed, refresh fail, refresh fails, refresh errors, refresh failing"},
      {changes,
       "changed, changes, audit, audit log, audit trail, whats new, anything new, happened, modified, "
       "edited, updated, renamed, created, deleted, removed, added, touched, did i miss, changelog, moved"},
      {advice,
       "next, first thing, check first, look at first, priority, priorities, prioritize, focus, recommend, "
       "recommendation, recommendations, suggest, suggestions, advice, todo, what now, where do i start, "
       "get started, getting started, what should i, what should we, best, fits, suits, pick, choose, "
       "where do i look, where should i look, where to start, where should i start, most urgent, important, "
       "worth, urgent, pressing, critical"},
      {auth,
       "auth, authentication, authenticated, authenticate, authenticates, authorization, authorized, "
       "secured, secure, security, protected, login, log in, sign in, private, public, publicly, anonymous, "
       "need a token, needs a token"},
      {connection,
       "connection, connect tab, connect page, connecting, client, clients, claude, cursor, vscode, reach"},
      {linked,
       "attached, attachment, linked, connected, hooked, wired, behind, bound, assigned, unattached, "
       "unlinked, detached, fronts, talk to, talks to, access to, depends, depend"},
      {grant, "grant, grants, consents, authorizations, granted, who has access, authorized clients"},
      {conversation,
       "conversation, conversations, convo, convos, chat, chats, thread, threads, transcript, transcripts"},
      {review,
       "review, reviewing, reviewed, flagged, escalated, escalations, escalation, thumbs down, a human"},
      {spend,
       "spend, spends, spent, spending, spender, spenders, cost, costs, costing, costly, costliest, "
       "expensive, priciest, cheapest, money, tokens, burn, burned, burning through"},
      {credit, "credit, credits, balance, ledger"},
      {quota,
       "quota, quotas, limit, limits, plan, plans, tier, subscription, headroom, capacity, room, run out, "
       "running out, maxed, max, maximum, how many more, allowed to have"},
      {billing, "billing, bill, invoice, invoices, payment method, credit card, card, pricing"},
      {permission,
       "permission, permissions, perms, role, roles, rights, privileges, allowed, my access, what access, "
       "admin, owner, viewer, developer, manage, what can i do"},
      {organization,
       "organization, organisation, organizations, organisations, org, orgs, workspace, tenant, company, "
       "who am i, whoami, signed in, logged in"},
      {user, "user, users, who, whos, caller, callers, spender, spenders, person, people, by caller"},
      {member, "member, members, teammate, teammates, team, colleague, coworker, seat, seats, membership"},
      {apiKey, "key, keys, api key, api keys, apikey, apikeys, api token, access token"},
      {go | pronoun, "take me there, go there, bring me there"},
      {go | apiKey, "open api key, open api keys"},
      {domain, "domain, domains, cname, hostname, subdomain, custom domain, custom domains"},
      {sso, "sso, single sign on, single signon, saml, okta, oidc, scim"},
      {oauth, "oauth, oauth2, oauth connect, oauthconnect"},
      {embed, "embed, embedding, embedded, embed key, snippet, sdk, app auth, script tag, website"},
      {widget, "widget, widgets, widget builder, widgetbuilder, builder"},
      {directory, "directory, catalog, catalogue, marketplace, registry"},
      {multi, "multimcp, multi mcp, multi, multiserver, combine, compose, composition"},
      {creationPath, "path, paths, creation, creating, approach, option, options"},
      {difference, "difference, differences, differ, different"},
      {docs, "docs, documentation, manual"},

      {page, "page, tab, screen, panel, form, wizard, the view, this view, ui"},
      {home, "home, homepage, dashboard, main page, start page, front page"},
      {overview, "overview"},
      {activity, "activity"},
      {config, "config, configuration, configure, configured, configs"},
      {settings, "settings, setting, preferences"},
      {account, "account, profile, my name, my email, my password, my username"},
      {monitoring, "monitoring, monitor, observability"},
      {playground, "playground, sandbox"},
      {setup, "setup, flow"},

      {fresh, "new, brand new"},
      {generated, "generated, generate, generation, generator"},
      {connected, "connected, existing, remote, external, proxied, third party, thirdparty"},
      {builtIn, "builtin, built in"},
      {safe,
       "safe, read, reads, readonly, read only, harmless, nondestructive, non destructive, getters, reading"},
      {unsafe,
       "unsafe, write, writes, writing, mutating, mutation, mutations, destructive, dangerous, risky, "
       "nonread, modifies data, modify data, changes data, change data, that modify, that modifies, "
       "that mutate, that mutates, change anything, changes anything, side effects, can change, can modify"},
      {on,
       "enabled, active, activated, exposed, turned on, switched on, back on, usable, "
       "available, callable, live"},
      {off,
       "off, disabled, inactive, deactivated, blocked, hidden, turned off, switched off, "
       "not enabled, unavailable"},
      {unused,
       "unused, idle, never used, never called, not used, nobody uses, no one uses, nobody calls, "
       "no one calls, not being used, arent used, dont use, isnt used, no traffic"},
      {table, "table, tabular, as a list"},
  };
  return entries;
}

}  // namespace mcpstack::planner
