mcpstack_part(planner LINKS models USES dashboard docs)

# Many small files that share their templates, so this builds in a fraction of the time.
set_target_properties(planner PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
