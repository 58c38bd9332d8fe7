openapi: 3.0.3
info: { title: Globex CRM, version: 1.0.0 }
servers: [{ url: /crm }]
paths:
  /accounts:
    get:
      operationId: listAccounts
      summary: Lists customer accounts.
      responses: { 200: { description: The accounts } }
