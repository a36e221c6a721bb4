"""A receipt, which anyone who has its link can read."""

from rollbook.features.receipts.lookup import receipt_for
from rollbook.web.common.page_requests import Page, PageRequest, page


@page("/r/{code:str}")
def receipt(visit: PageRequest) -> Page:
    found = receipt_for(visit.lobby, visit.value("code"))
    return visit.show("receipts/receipt.html", receipt=found)


ROUTES = [receipt]
