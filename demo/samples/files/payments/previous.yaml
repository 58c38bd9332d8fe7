openapi: 3.1.0
info: { title: Payments API, version: 1.4.0 }
servers: [{ url: /payments }]
paths:
  /invoices:
    get:
      operationId: listInvoices
      summary: Lists invoices.
      responses: { 200: { description: The invoices } }
  /invoices/{invoiceId}:
    get:
      operationId: getInvoice
      summary: Gives one invoice.
      parameters:
        - { name: invoiceId, in: path, required: true, description: Such as INV-1., schema: { type: string } }
      responses: { 200: { description: The invoice } }
