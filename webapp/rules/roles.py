from webapp.accounts.roles import Role

# Researchers see the rules, which explain their batches' results, but the community's moderators set them.
RULE_MAKERS = frozenset({Role.ADMIN, Role.MODERATOR})
