// Prints the app token of $MCPSTACK_EVAL_USER, which it gets as the helpdesk's page does.
// Usage: node token.ts HELPDESK_URL
const response = await fetch(`${process.argv[2]}/app/chat-token`, {
  method: 'POST',
  headers: { 'content-type': 'application/json', cookie: `helpdesk_account=${process.env.MCPSTACK_EVAL_USER}` },
});
if (!response.ok) throw new Error(`The helpdesk answered ${response.status}.`);
const { token } = (await response.json()) as { token: string };
console.log(token);
