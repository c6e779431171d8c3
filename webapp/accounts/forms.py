from django import forms
from django.contrib.auth.forms import AuthenticationForm

from webapp.accounts.models import MAX_USERNAME_CHARS, User
from webapp.accounts.roles import Role


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password don't match an active account."
    }

    def clean_username(self) -> str:
        username = User.normalize_username(self.cleaned_data["username"])
        # Failed tries are recorded by name, in a column that a longer one would not fit.
        if len(username) > MAX_USERNAME_CHARS:
            raise self.get_invalid_login_error()
        return username


class InviteForm(forms.ModelForm[User]):
    role = forms.ChoiceField(choices=Role.choices, initial=Role.MODERATOR)

    class Meta:
        model = User
        fields = ("username", "role")


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices)
