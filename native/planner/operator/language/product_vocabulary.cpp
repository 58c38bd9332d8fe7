#include "native/planner/operator/language/vocabulary.h"

namespace mcpstack::planner {

std::span<const VocabularyEntry> productVocabulary() {
  using enum Sense;
  static constexpr VocabularyEntry entries[] = {
      {server, "server, srv, api, service, backend, upstream, integration, svr, svc, connector"},
      {servers,
       "servers, apis, services, mcps, backends, integrations, what weve got, what we have, "
       "what do we have, what do i have, whats running, what is running, by server, per server, "
       "server urls, urls, server list, server names, srvs, svrs, svcs, connectors, upstreams, "
       "what have we got, what have i got, what ive got, whats hosted, what do we host, "
       "what are we hosting, what are we running, what do we run, whats deployed, what is deployed, "
       "got deployed"},
      {agent, "agent, bot, assistant, chatbot, agt, copilot"},
      {agents, "agents, bots, assistants, chatbots, agts, copilots, ai helpers, helpers"},
      {gateway, "gateway, gw, gate way, gtw, gway, gatewy, front door"},
      {gateways, "gateways, gws, gate ways"},
      {tool,
       "tool, function, operation, which endpoint, what endpoint, slowest endpoint, "
       "this endpoint, that endpoint"},
      {tools,
       "tools, functions, endpoints, operations, ops, actions, methods, toolset, coverage, by tool, "
       "per tool, what can it do, what can this do, what can this server do, tool list, capabilities of, "
       "abilities, what can clients call, what can agents call, what can be called, what does it expose, "
       "what does this expose, what it exposes, what does it offer, routes, do through this, "
       "do through it, do with this server, do with it"},
      {tools | on,
       "can clients call, can agents call, clients can call, agents can call, can be called, can be used"},

      {name, "name, names, title, display name"},
      {description,
       "description, desc, blurb, describe it, describe this server, describe this agent, described, "
       "summary text, about text, tagline, subtitle, descr, caption"},
      {prompt,
       "prompt, system prompt, instructions, instruction, system message, persona, prompts, sysprompt, "
       "personality, preamble, directive, directives, guidelines, system text, told to do, instructed"},
      {model, "model, models, llm, language model, ai model"},
      {stepLimit, "step limit, max steps, maximum steps, maxsteps"},
      {budget,
       "budget, budgets, allowance, spending limit, spend limit, spending cap, spend cap, cap, "
       "monthly limit, monthly cap, cost cap, cost limit, spending ceiling, funds, pot"},
      {timeout, "timeout, time limit, before timing out"},
      {spec,
       "spec, specs, specification, openapi, open api, swagger, schema, oas, definition, openapi doc, "
       "openapi docs, openapi document, openapi file, spec file, swagger file, swagger doc, api docs, "
       "api spec, api definition, yaml, postman, postman collection, graphql, grpc, wsdl, soap, rest api"},
      {url,
       "url, urls, uri, address, endpoint, the link, a link, hosted, connection string, server urls, "
       "link me, link to this, link to it, link to the, link for, uris, addr, addresses, link to connect, "
       "where is it hosted, point my client, point claude, point cursor, mcp link, hosted link, "
       "connection link, connect link"},
      {baseUrl,
       "base url, baseurl, base address, upstream url, upstream address, api url, api address, point, "
       "forwarded, forward to, forwards to, proxy to, proxies to, send requests to, sends requests to, "
       "send calls to, sends calls to, send traffic to, sends traffic to"},
      {credential, "credential, credentials, creds, secret, secrets, password, bearer, token"},

      {logs,
       "log, logs, history, entries, records, events, rows, lines, output, build output, build log, "
       "build logs, tail, logged, logging, registers, trace, traces, journal, stdout, stderr, console, "
       "feed of, raw"},
      {requests,
       "request, requests, reqs, req, call, calls, tool calls, api calls, invocations, hits, "
       "coming through, came through, come through, coming in, came in, come in, going through, "
       "passing through, passed through, flowing through, hitting, queries, petitions, rqs, transactions, "
       "executions, being called, been called"},
      {usage,
       "usage, traffic, volume, load, throughput, analytics, metrics, stats, statistics, numbers, busy, "
       "busiest, quietest, popular, most used, least used, most called, used most, used the most, active, "
       "rate, rps, qps, rpm, tps, consumption, consumed, consuming, consumes, utilization, utilisation, "
       "adoption, figures, kpis, kpi, demand, top talkers, being used, been used, gets used, in use, "
       "heavily, hammering, hammered, peak, peaks, spike, spikes, growth, quiet"},
      {latency,
       "latency, latencies, p50, p90, p95, p99, percentile, percentiles, median, response time, "
       "response times, speed, performance, perf, fast, fastest, faster, slowest, slower, duration, "
       "how long, timing, timings, responding, responsive, snappy, delay, delays, millis, p75, p999, lat, "
       "rtt, ttfb, round trip, roundtrip, how quick, how quickly, quickest, quicker, speedy, wait time, "
       "wait times, durations, longest, response speed, time to respond, responsiveness, taking so long, "
       "take so long"},
      {latency | trouble,
       "slow, slowly, slowness, sluggish, laggy, lag, lagging, crawling, forever, dragging, glacial, "
       "takes ages, taking ages, slowed, slowdown, slowing"},
      {error,
       "error, errors, err, errs, errored, failed, failure, failures, fail, fails, exceptions, xx, "
       "unsuccessful, timeouts, bad, rejected, went wrong, hide the successful, hide successful, "
       "exclude successful, exclude the successful, throwing, threw, bounced, non200, failling, "
       "didnt make it, did not make it, didnt go through, did not go through, didnt work, did not work, "
       "didnt succeed, did not succeed, not successful, gone wrong, go wrong, goes wrong, went badly, "
       "went bad, bombed, flopped, tanked, timed out, refused, denied, dropped, error budget, "
       "exception, fell over, choked, botched, aborted, duds, didnt land, did not land"},
      {success,
       "success, successes, successful, succeeded, succeed, passed, worked, went through, ok ones, "
       "good ones, okay ones, successfully, went fine, went ok"},
      {trouble,
       "failing, erroring, broken, broke, break, breaking, down, flaky, flakey, flaking, unstable, "
       "unreliable, unhealthy, degraded, wrong, issue, issues, problem, problems, trouble, on fire, "
       "burning, outage, outages, incident, incidents, alerts, misbehaving, acting up, playing up, "
       "struggling, dying, dead, sick, unhappy, red, busted, borked, crashing, timing out, not working, "
       "isnt working, doesnt work, arent working, stopped working, not healthy, arent healthy, "
       "isnt healthy, not ok, attention, worry, worried, concerning, complaining, up with, the matter, "
       "the deal, paged, culprit, to blame, needs fixing, need fixing, to fix, needs work, blew up, "
       "blow up, blown up, borken, hosed, fried, toast, stuck, hanging, hangs, crash, crashed, crashes, "
       "choking, melting, spiking, bleeding, flapping, wonky, janky, funky, weird, odd, strange, "
       "suspicious, anomaly, anomalies, unusual, glitchy, buggy, bug, fault, faults, faulty, offline, "
       "unreachable, not responding, unresponsive, warning, warnings, at risk, fires, fire, hurting, "
       "falling over, fall over, falls over, keeling over, bad shape, poor shape, rough shape, bad state, "
       "bad way, not good, no good, not well, not doing well, arent doing well, isnt doing well, "
       "doing badly, doing poorly, poorly, unwell, ailing, not work, dont work, does not work, not fine, "
       "not okay, not green, isnt green, arent green, not happy, not right, isnt right, amiss, awry, "
       "out of whack, haywire, on the fritz, kaput, messed up, screwed up, screwed, acting weird, act up, "
       "acts up, misbehave, misbehaves, intermittent, intermittently, sporadic, spotty, patchy, shaky, "
       "wobbly, wobbling, dodgy, iffy, sketchy, flaked, flakes, flakiness, flakiest, instability, hiccup, "
       "hiccups, blip, blips, glitch, glitches, bugs, downtime, degradation, degrading, impaired, "
       "impacted, affected, alarm, alarms, alarming, alert, red flag, red flags, yellow, amber, concern, "
       "concerns, worrying, worrisome, troubling, troubled, problematic, emergency, smoking, exploding, "
       "exploded, meltdown, needs love, need love, needs help, deal with, complaints, complain, angry, "
       "grumpy, upset, suffering, limping, sad, out of order, regress, regression, acting strange, "
       "rough day, bad day, rough time, hard time, grumbling, whats up with, embarrassed, embarrassing, "
       "need help, panic, panicking, freak out, lose sleep"},
      {health | trouble, "going on here, happening here"},
      {health,
       "health, healthy, status, statuses, state, alive, working, uptime, going on, going, doing, "
       "holding up, all good, green, shape, live, online, happening, situation, stable, looking, all well, "
       "helth, healthiness, condition, wellbeing, faring, behaving, performing, operational, "
       "up and running, in order, all ok, all okay, all fine, all clear, everything ok, everything okay, "
       "everything fine, smooth, happy, sound, good shape, availability, reliability, reliable, posture, "
       "are we good, we good, we ok, whats up, decent nick, good nick, calmed down"},
      {deployment,
       "deployment, deployments, deploy, deploys, deployed, redeployed, release, releases, rollout, "
       "revision, revisions, version, builds, build log, build logs, refreshed, refreshes, synced, "
       "shipped, last refresh, build output, latest build, last build, pipeline, rev, revs, rollouts, "
       "rolled out, roll out, pushed, last push, latest push, went live, go live, went out, go out, "
       "last import, latest import, last sync, latest sync, dply, versions, runtime, cicd"},
      {deployment | activity,
       "deploy history, deployment history, release history, deployment operations, deployments, deploys, "
       "ops history, operations history, operation history, deploy ops, deployment ops, deploy operations, "
       "past deploys, rollouts, releases, version history, revision history"},
      {deployment | logs, "deploy printed, build printed, deployment printed"},
      {deployment | error, "refresh failed, refresh fail, refresh fails, refresh errors, refresh failing"},
      {changes,
       "changed, changes, audit, audit log, audit trail, whats new, anything new, happened, modified, "
       "edited, updated, renamed, created, deleted, removed, added, touched, did i miss, changelog, moved, "
       "what is new, anything different, whats different, what is different, diff, delta, edits, updates, "
       "modifications, alterations, recent changes, change log, change history, who did what, been up to, "
       "altered, tweaked, messed with, fiddled, while i was away, while i was out, while i was gone, "
       "since i left, news, what moved"},
      {advice,
       "next, first thing, check first, look at first, priority, priorities, prioritize, focus, recommend, "
       "recommendation, recommendations, suggest, suggestions, advice, todo, what now, where do i start, "
       "get started, getting started, what should i, what should we, best, fits, suits, pick, choose, "
       "where do i look, where should i look, where to start, where should i start, most urgent, "
       "important, worth, urgent, pressing, critical, should i look, should i check, should i do, "
       "should i start, should i use, should we use, to do list, action items, next step, next steps, "
       "tips, tip, hint, hints, pointers, guidance, advise, recommended, ideal, suitable, appropriate, "
       "right one, right choice, best fit, good fit, better for, is better, makes sense, make sense, "
       "tackle, begin, biggest risk, my plate, needs me, need me, need my, needs my, keep an eye, "
       "watch out, matters, what matters"},
      {auth,
       "auth, authentication, authenticated, authenticate, authenticates, authorization, authorized, "
       "secured, secure, security, protected, login, log in, sign in, private, public, publicly, "
       "anonymous, need a token, needs a token, authn, authz, authorize, authorisation, authorised, "
       "authenticating, prove who, identify themselves, signin, logins, protects, protect, locked down, "
       "open to anyone, open to the world, open to the public, access control, get in, gets in, "
       "unauthenticated, guarded"},
      {connection,
       "connection, connect tab, connect page, connecting, client, clients, claude, cursor, vscode, reach, "
       "connect info, connect details, connect instructions, connection details, client config, "
       "client configuration, client setup, claude desktop, claude code, chatgpt, windsurf, vs code, ide, "
       "mcp json, inspector, paste"},
      {linked,
       "attached, attachment, linked, connected, hooked, wired, behind, bound, assigned, unattached, "
       "unlinked, detached, fronts, talk to, talks to, access to, depends, depend, in front, in front of, "
       "fronting, fronted, routed, routes to, routes through, routed through, goes through, plugged, "
       "associated, tied, paired, joined, mounted, attachments, relies on, rely on, backed by, backing, "
       "hooked up, wired up, pull from, pulls from, draw on, draws on, talking to, hang off, hangs off, "
       "hanging off, front, does it serve, does this serve"},
      {grant,
       "grant, grants, consents, authorizations, granted, who has access, authorized clients, consent, "
       "consented, given access, been given access, got access, sessions, signins, sign ins, "
       "authorised clients, connected clients, connected apps, approved clients, authorisations, "
       "issued tokens, tokens issued, let in"},
      {conversation,
       "conversation, conversations, convo, convos, chat, chats, thread, threads, transcript, transcripts, "
       "convs, conv, dialog, dialogs, dialogue, dialogues, discussions, exchanges, interactions, messages, "
       "chatted, chatting, chat history, chat logs, chat log, been asking, people asking, people ask, "
       "users asking, users ask, customers asking, customers ask, people saying, users saying, "
       "talking about, talked about, talking to it, talked to it, questions, been telling, been saying, "
       "telling customers, telling users, its answers, its replies, replies"},
      {review,
       "review, reviewing, reviewed, flagged, escalated, escalations, escalation, thumbs down, a human, "
       "reviews, flag, flags, downvoted, downvotes, negative feedback, bad feedback, feedback, follow up, "
       "followup, second look, closer look, human eyes, handoff, needs a look, need a look, should read, "
       "should i read, worth reading, went sideways, unresolved, unanswered, frustrated, "
       "unhappy customers, unhappy users, angry customers, angry users, upset customers, upset users"},
      {spend,
       "spend, spends, spent, spending, spender, spenders, cost, costs, costing, costly, costliest, "
       "expensive, priciest, cheapest, money, tokens, burn, burned, burning through, burns, burning money, "
       "burning cash, burn rate, eating, eats, ate, chewing, draining, drains, pricey, dearest, expense, "
       "expenses, cash, charges, charged, paying, paid, whale, whales, token usage, token use, racking up, "
       "running up, running up our bill, running up the bill, on the bill, of the bill"},
      {credit, "credit, credits, balance, ledger, credit usage, credit history, wallet, top ups, topups"},
      {quota,
       "quota, quotas, limit, limits, plan, plans, tier, subscription, headroom, capacity, room, run out, "
       "running out, maxed, max, maximum, how many more, allowed to have, ceiling, ceilings, caps, "
       "entitlement, entitlements, allowances, allotment, allocation, overage, overages, threshold, "
       "thresholds, maxing, max out, maxing out, used up, run out of, running low, run low, exhausted, "
       "nearly full, almost full, slots, package, included, entitled"},
      {billing,
       "billing, bill, invoice, invoices, payment method, credit card, card, pricing, bills, billed, "
       "receipts, payment details, payment info, billing details, price, prices, checkout"},
      {permission,
       "permission, permissions, perms, role, roles, rights, privileges, allowed, my access, what access, "
       "admin, owner, viewer, developer, manage, what can i do, permitted, privilege, access level, "
       "level of access, authority, clearance, entitled to change, read only user, what am i allowed, "
       "do i have access, have i got access, admins, owners, viewers, developers, rbac, fga"},
      {organization,
       "organization, organisation, organizations, organisations, org, orgs, workspace, tenant, company, "
       "who am i, whoami, signed in, logged in, workspaces, tenants, which team, what team, whose account, "
       "which account, what account, logged into, signed into, logged in as, signed in as"},
      {user,
       "user, users, who, whos, caller, callers, spenders, person, people, by caller, consumers, consumer, "
       "end user, end users, enduser, endusers, which customer, which customers, by user, per user, whom"},
      {member,
       "member, members, teammate, teammates, team, colleague, coworker, seat, seats, membership, "
       "colleagues, coworkers, team mate, team mates, staff, employee, employees, invitation, invitations, "
       "invites, collaborator, collaborators, intern, contractor, new hire"},
      {apiKey,
       "key, keys, api key, api keys, apikey, apikeys, api token, access token, secret key, secret keys, "
       "access key, access keys, service key, personal access token, pat, api tokens, publishable key, "
       "public key"},
      {go | pronoun,
       "take me there, go there, bring me there, take me over there, get me there, head there, jump there, "
       "send me there, lets go there, go to it, take me to it"},
      {go | apiKey, "open api key, open api keys"},
      {domain,
       "domain, domains, cname, hostname, subdomain, custom domain, custom domains, vanity url, "
       "custom url, own url, branded url, hostnames, subdomains, white label, whitelabel, own domain"},
      {sso,
       "sso, single sign on, single signon, saml, okta, oidc, scim, entra, azure ad, active directory, "
       "google login, google sign in, identity provider, idp, ldap, mfa, onelogin, auth0"},
      {oauth, "oauth, oauth2, oauth connect, oauthconnect"},
      {embed,
       "embed, embedding, embedded, embed key, snippet, sdk, script tag, website, embeds, embed keys, "
       "embed code, iframe, my site, our site, web site, webpage, web page, my app, our app, my product, "
       "our product, my frontend, our frontend, react, chat bubble, chat box, chatbox, install, integrate, "
       "allowed origins, origins, html"},
      {embed | auth,
       "app auth, appauth, app token, app tokens, app owned auth, appowned auth, jwt, jwks, "
       "signedin users, signed in users, loggedin users, logged in users, user identity, authgateway, "
       "auth gateway"},
      {widget, "widget, widgets, widget builder, widgetbuilder, builder"},
      {directory,
       "directory, catalog, catalogue, marketplace, registry, gallery, template, templates, "
       "directory entry, this entry"},
      {multi,
       "multimcp, multi mcp, multi, multiserver, combine, compose, composition, bundle, aggregate, merge, "
       "several servers, multiple servers, many servers, one url, single url, one endpoint, "
       "single endpoint, federate, composed"},
      {creationPath,
       "path, paths, creation, creating, approach, option, options, route to take, generate or connect, "
       "connect or generate, generate vs connect, connect vs generate, generate versus connect, "
       "generating or connecting, ways"},
      {difference, "difference, differences, differ, different"},
      {docs, "docs, documentation, manual, doc, help pages, help center, readme, reference, handbook"},

      {page,
       "page, tab, screen, panel, form, wizard, the view, this view, ui, pane, area, connect tab, "
       "connect page"},
      {home,
       "home, homepage, dashboard, main page, start page, front page, landing page, home page, "
       "home screen, main screen, the start, root page"},
      {overview, "overview"},
      {activity, "activity"},
      {config, "config, configuration, configure, configured, configs, cfg, conf, metadata"},
      {settings, "settings, setting, preferences, prefs, admin page, admin area"},
      {account, "account, profile, my name, my email, my password, my username"},
      {monitoring, "monitoring, monitor, observability"},
      {playground, "playground, sandbox, try it out, test chat, test drive"},
      {setup, "setup, flow"},

      {fresh, "new, brand new"},
      {generated, "generated, generate, generation, generator"},
      {connected, "connected, existing, remote, external, proxied, third party, thirdparty"},
      {builtIn, "builtin, built in"},
      {safe,
       "safe, read, reads, readonly, read only, harmless, nondestructive, non destructive, getters, "
       "reading, nonmutating, non mutating, nonwrite, lookups, view only, viewonly, only read, only reads, "
       "just read, just reads, dont change anything, dont modify anything, dont write, dont modify data, "
       "dont change data, cant change anything, cannot change anything, no side effects, "
       "without side effects, low risk, benign, innocuous"},
      {unsafe,
       "unsafe, write, writes, writing, mutating, mutation, mutations, destructive, dangerous, risky, "
       "nonread, modifies data, modify data, changes data, change data, that modify, that modifies, "
       "that mutate, that mutates, change anything, changes anything, side effects, can change, "
       "can modify, mutate, mutates, mutators, writable, writeable, modifying, state changing, "
       "statechanging, changes state, change state, alter data, alters data, can write, do damage, "
       "harmful, scary, sensitive, that change things, changes things, change things"},
      {on,
       "enabled, active, activated, exposed, turned on, switched on, back on, usable, available, callable, "
       "live, visible, accessible, turned back on, reenabled, unblocked"},
      {off,
       "off, disabled, inactive, deactivated, blocked, hidden, turned off, switched off, not enabled, "
       "unavailable, unexposed, not exposed, not active, not available, inaccessible, invisible, dormant, "
       "paused, muted, suspended, greyed out, grayed out, offline"},
      {unused,
       "unused, idle, never used, never called, not used, nobody uses, no one uses, nobody calls, "
       "no one calls, not being used, arent used, dont use, isnt used, no traffic, untouched, abandoned, "
       "never gets called, never get called, zero calls, zero traffic, no calls, no requests, "
       "gathering dust, dead weight"},
      {table, "table, tabular, as a list"},
  };
  return entries;
}

}  // namespace mcpstack::planner
