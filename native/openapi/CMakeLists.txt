find_package(Yaml REQUIRED)
mcpstack_part(openapi LINKS net tools USES Yaml::Yaml)
