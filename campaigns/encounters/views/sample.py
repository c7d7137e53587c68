from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns import browsers, limits
from campaigns.encounters import sample
from campaigns.forms import SystemForm


@require_POST
@browsers.page
def sample_table(request: HttpRequest) -> HttpResponse:
    system = SystemForm({"system": "chase", **request.POST.dict()}).checked()["system"]
    limits.admit_a_campaign(request)
    return redirect(sample.create(browsers.browser_of(request), system))
