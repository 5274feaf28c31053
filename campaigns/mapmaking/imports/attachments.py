"""The pages, pictures, reminders and wanderers that come with a draft.

Pages and pictures belong to the campaign, so even a new map's are merged.
"""

import uuid
from collections import defaultdict
from typing import Any

from campaigns.access.models import Campaign
from campaigns.common.exceptions import BadFile, Conflict
from campaigns.mapmaking.editor.layers import LAYERS
from campaigns.mapmaking.editor.patches import Patches
from campaigns.mapmaking.formats.fingerprints import is_unchanged, settle
from campaigns.mapmaking.formats.remarks import Remarks
from campaigns.mapmaking.imports.changes import MapChanged
from campaigns.mapmaking.imports.namesakes import naming_the_map
from campaigns.maps.drafts import Draft, DraftFeature, DraftPage, DraftPicture
from campaigns.maps.links import name_key
from campaigns.maps.models import Feature, Handout, Map
from campaigns.maps.services.handouts import new_handout
from campaigns.maps.services.maps import first_key
from campaigns.maps.services.pages import PAGE_FIELDS
from campaigns.play.schemas.calendar import NewReminder, NewWanderer
from campaigns.play.services.reminders import add_reminder
from campaigns.play.services.wanderers import add_wanderer
from rules.core.calendar import LAST_DATE
from rules.core.hexes import format_label
from rules.core.limits import ALIASES_OF_A_PAGE, CHARACTERS_IN_A_TEXT, HANDOUTS_IN_A_CAMPAIGN, PAGES_IN_A_CAMPAIGN

Fields = dict[str, Any]

_HEADINGS = {
    "theirs": "Pages that take the notes' changes",
    "both": "Pages changed on both sides, which keep both",
    "clash": "Pages whose name or kind differs on both sides, and stays",
}


class Attachments:
    """Planned without a lock, after any merge of the hexes. Raises BadFile past a limit."""

    def __init__(self, campaign: Campaign, draft: Draft, onto: Map | None, patches: Patches) -> None:
        self._campaign, self._draft, self._onto, self._patches = campaign, draft, onto, patches
        self._report = Remarks()
        self._before: dict[tuple[str], Fields | None] = {}
        self._after: dict[tuple[str], Fields] = {}
        self._handouts: list[tuple[Handout, Any]] = []
        if draft.pages:
            self._plan_pages()
        if draft.pictures:
            self._plan_pictures()
        for wanderer in draft.wanderers:
            self._report.add("New wanderers", wanderer.name)
        for reminder in draft.reminders:
            self._report.add("Places with a reminder", draft.hexes[reminder.at].features[0].name)

    def sentences(self) -> list[str]:
        return self._report.sentences()

    def write(self, map: Map) -> None:
        """Call it in a transaction that has locked the campaign, once the map is whole."""
        if self._after and LAYERS["page"].read(map, list(self._after)) != self._before:
            raise MapChanged
        if self._draft.self_contained and (map.number > 1 or self._campaign.pages.exists()):
            for page in self._after.values():
                page["text"] = naming_the_map(page["text"], self._draft, map)
        LAYERS["page"].write(map, self._after)
        if self._draft.self_contained:
            new = [id for (id,), old in self._before.items() if not old]
            self._campaign.pages.filter(pk__in=new).update(generated_with=map)
        if self._handouts and self._campaign.handouts.count() + len(self._handouts) > HANDOUTS_IN_A_CAMPAIGN:
            raise MapChanged
        for handout, _ in self._handouts:
            handout.save(force_insert=True)
        LAYERS["handout"].write(map, {(str(handout.pk),): place for handout, place in self._handouts})
        if self._draft.reminders or self._draft.wanderers:
            try:
                self._schedule(map)
            except Conflict as full:
                raise BadFile(f"This map comes with reminders and a wanderer. {full}") from full

    def _schedule(self, map: Map) -> None:
        """Days count from the foremost party's date, so that none has missed anything."""
        parties = self._campaign.parties
        today = min(max((party.date for party in parties.active() or parties.listed()), default=0), LAST_DATE)
        keys = [first_key(reminder.at, 1) for reminder in self._draft.reminders]
        features = dict(Feature.objects.filter(map=map, key__in=keys).values_list("key", "id"))
        for reminder, key in zip(self._draft.reminders, keys, strict=True):
            date = min(today + reminder.days, LAST_DATE)
            when = {"days_after_found": reminder.days} if reminder.once_found else {"date_number": date}
            words = {"text": reminder.text, "players_text": reminder.players_text}
            add_reminder(self._campaign, NewReminder.model_validate({"feature": features[key], **words, **when}))
        self._campaign.reminders.filter(map=map).update(generated=True)
        for wanderer in self._draft.wanderers:
            words = {"name": wanderer.name, "appearing": wanderer.appearing, "text": wanderer.text}
            way = {"map": map.pk, "route": [format_label(*number) for number in wanderer.route], "date_number": today}
            add_wanderer(self._campaign, NewWanderer.model_validate(words | way))

    def _plan_pages(self) -> None:
        stored = {str(row.pop("id")): dict(row) for row in self._campaign.pages.values("id", *PAGE_FIELDS)}
        ids = {name_key(page["name"]): pk for pk, page in stored.items()}
        pictured = {id(picture.owner) for picture in self._draft.pictures}
        # Those that are known by their id go first, since a new page may take the name that one gives up.
        for page in sorted(self._draft.pages, key=lambda page: not (page.exported and page.exported.id in stored)):
            known = page.exported and page.exported.id in stored
            if page.exported and not known and is_unchanged(page.facts(), page.exported) and id(page) not in pictured:
                continue  # deleted here since
            page.id = page.exported.id if page.exported and known else ids.get(name_key(page.name), str(uuid.uuid4()))
            old = stored.get(page.id)
            if not old:
                self._report.add("New pages", page.name)
            new = self._settled(page, self._after.get((page.id,), old), ids) if old else page.facts()
            ids[name_key(new["name"])] = page.id
            if new != old:
                self._before[page.id,], self._after[page.id,] = old, new
        for place, new in self._after.items():
            self._patches.add("page", place, self._before[place], new)
        if len(stored.keys() | {pk for (pk,) in self._after}) > PAGES_IN_A_CAMPAIGN:
            raise BadFile(f"With these notes, the campaign would be over the limit of {PAGES_IN_A_CAMPAIGN:,} pages.")

    def _settled(self, page: DraftPage, old: Any, ids: dict[str, str]) -> Fields:
        exported = page.exported if page.exported and page.exported.id == page.id else None
        theirs = page.facts() | ({} if exported else {"name": old["name"]})
        settled = {name: settle(name, old[name], value, exported) for name, value in theirs.items()}
        if ids.get(name_key(settled["name"][0]), page.id) != page.id:
            settled["name"] = old["name"], "clash"
        for outcome in sorted(_HEADINGS.keys() & {outcome for _, outcome in settled.values()}):
            self._report.add(_HEADINGS[outcome], old["name"])
        new = {name: value for name, (value, _) in settled.items()}
        if name_key(new["name"]) != name_key(old["name"]):
            del ids[name_key(old["name"])]
            aliases = dict.fromkeys([*new["aliases"], old["name"]])
            new["aliases"] = [alias for alias in aliases if name_key(alias) != name_key(new["name"])]
        if len(new["text"]) > CHARACTERS_IN_A_TEXT or len(new["aliases"]) > ALIASES_OF_A_PAGE:
            raise BadFile(
                f"Merged, the page {old['name']} would be over {CHARACTERS_IN_A_TEXT:,} characters "
                f"or {ALIASES_OF_A_PAGE} other names."
            )
        return new

    def _plan_pictures(self) -> None:
        digests = defaultdict(set)
        rows = self._campaign.handouts.values_list("digest", "page", "map", "column", "row", "feature_key")
        for digest, page, map, *at in rows:
            digests[str(page) if page else tuple(at) if self._onto and map == self._onto.pk else None].add(digest)
        if len(rows) + len(self._draft.pictures) > HANDOUTS_IN_A_CAMPAIGN:
            raise BadFile(f"With these, the campaign would be over the limit of {HANDOUTS_IN_A_CAMPAIGN:,} pictures.")
        for picture in self._draft.pictures:
            try:
                handout = new_handout(self._campaign, picture.data, picture.name)
            except BadFile as error:
                self._draft.warnings.append(f"The picture {picture.name} is left out. {error}")
                continue
            place = self._place(picture)
            if place and not digests[place] & {handout.digest, picture.digest}:
                digests[place].add(handout.digest)
                self._handouts.append((handout, place))
                self._patches.add("handout", (str(handout.pk),), None, place)
                self._report.add("New pictures", handout.name)

    def _place(self, picture: DraftPicture) -> Any:
        """As the layer of pictures has it. That of a feature which has been deleted since goes on its hex."""
        owner, at = picture.owner, picture.at
        if not at:
            return owner.id if isinstance(owner, DraftPage) else None
        if isinstance(owner, DraftFeature) and not self._onto:
            return *at, first_key(at, [id(each) for each in self._draft.hexes[at].features].index(id(owner)) + 1)
        return *at, owner.key if isinstance(owner, DraftFeature) else ""
