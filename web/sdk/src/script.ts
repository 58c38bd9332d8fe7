// This is the entry of /sdk/mcpstack.js, which runs both as a classic script and as a module.
import { defineChatElement } from './element.ts';

/** This is the path of the built widget.ts, relative to this script. web/build.ts sets it. */
declare const WIDGET_FILE: string;

// A classic script from another origin has no base for relative imports; a module has no `currentScript`.
const script = document.currentScript;
const address = script instanceof HTMLScriptElement ? new URL(WIDGET_FILE, script.src).href : WIDGET_FILE;

defineChatElement(() => import(/* @vite-ignore */ address));
