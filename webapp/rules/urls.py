from django.urls import path

from webapp.rules.views import files, highlights, history, lists

urlpatterns = [
    path("", lists.rules, name="rules"),
    path("add/", lists.add_rule, name="add_rule"),
    path("<int:rule_id>/", lists.edit_rule, name="edit_rule"),
    path("<int:rule_id>/remove/", lists.remove_rule, name="remove_rule"),
    path("try/", lists.try_rule, name="try_rule"),
    path("strictness/", lists.set_strictness, name="set_strictness"),
    path("import/", files.import_rules, name="import_rules"),
    path("export/", files.export_rules, name="export_rules"),
    path("history/", history.history, name="rules_history"),
    path("history/<int:number>/", history.version, name="rules_version"),
    path("history/<int:number>/undo/", history.undo, name="undo_rules_version"),
    path("highlight/", highlights.highlight, name="highlight"),
    path("highlight/allow/", highlights.allow_highlight, name="allow_highlight"),
]
