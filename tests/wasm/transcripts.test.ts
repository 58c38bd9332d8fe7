// Replays the transcripts of the native session tests in the WASM module.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Session } from '../../web/sdk/src/session.ts';
import { dashboardRuntime, frames } from './runtime.ts';

const folder = new URL('../shared/session/transcripts/', import.meta.url);
const isObject = (value) => value?.constructor === Object;

/** Reduces `actual` to the members that `expected` names. */
function project(actual, expected) {
  if (isObject(actual) && isObject(expected)) {
    return Object.fromEntries(Object.keys(expected).map((key) => [key, project(actual[key], expected[key])]));
  }
  return Array.isArray(actual) ? actual.map((item, index) => project(item, expected?.[index])) : (actual ?? null);
}

function replay({ page, watch, steps }) {
  const state = { session: undefined, saved: undefined, stream: 0, now: 0, loads: 0, watched: [] };
  const take = (text) => {
    for (const command of JSON.parse(text)) {
      if (command.type === 'save') state.saved = command;
      if (command.type === 'open') state.stream = command.stream;
      if (command.body) command.body = JSON.parse(command.body);
      if (watch.includes(command.type)) state.watched.push(command);
    }
  };
  const send = (message) => take(state.session.send(JSON.stringify(message), state.now));
  const load = () => {
    state.session?.close();
    state.session = new Session(dashboardRuntime);
    const count = ++state.loads;
    send({ type: 'configure', ...page });
    send({
      type: 'start',
      agentId: 'agent',
      freshThreadId: `thread${count}`,
      idSeed: `${count}_`,
      saved: state.saved,
    });
  };

  load();
  for (const [index, step] of steps.entries()) {
    state.watched = [];
    state.now += step.after ?? 0;
    if (step.reload) load();
    if (step.send) send(step.send);
    if (step.events) take(state.session.receive(state.stream, frames(step.events), state.now));
    if (step.close) send({ type: 'closed', stream: state.stream, ...step.close });
    if (step.expect) {
      assert.deepEqual(
        { step: index + 1, commands: project(state.watched, step.expect) },
        { step: index + 1, commands: step.expect },
      );
    }
  }
  state.session.close();
}

for (const file of readdirSync(folder).filter((name) => name.endsWith('.json'))) {
  for (const [name, transcript] of Object.entries(JSON.parse(readFileSync(new URL(file, folder), 'utf8')))) {
    test(`${file}: ${name}`, () => replay(transcript));
  }
}
