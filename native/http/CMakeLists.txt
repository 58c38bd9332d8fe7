mcpstack_part(http LINKS net USES plain_httplib)
