"""The warnings that a table shows: a known name under a new key, and one peer carrying every link."""

from collections.abc import Callable, Collection, Iterable, Mapping

from p2pliar.client.state import Person
from p2pliar.protocol.charter import Charter
from p2pliar.storage.acquaintances import Acquaintance, Acquaintances, folded, load_acquaintances, remember
from p2pliar.storage.documents import StorageError
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import own_keys

# Links take a moment to form, and until then whoever was dialled first carries them all.
CARRYING_GRACE = 3.0


class Recognition:
    def __init__(self, folder: DataFolder, notice: Callable[[str], None]) -> None:
        self._folder = folder
        self._notice = notice
        self._known: dict[str, set[bytes]] = {}
        self._readable = True
        try:
            self._known = load_acquaintances(folder).keys_by_name()
        except StorageError as error:
            self._readable = False
            notice(str(error))

    def has_new_key(self, name: str, key: bytes) -> bool:
        keys = self._known.get(folded(name))
        return keys is not None and key not in keys and key not in own_keys(self._folder)

    def remember(self, charter: Charter) -> None:
        """A warning stays up for the evening. Having played with the new key settles it for the next."""
        own = own_keys(self._folder)
        met = [Acquaintance(member.name, member.key) for member in charter.members if member.key not in own]
        self._known = Acquaintances(tuple(met)).keys_by_name() | self._known
        if met and self._readable:
            try:
                remember(self._folder, met)
            except StorageError as error:
                self._notice(str(error))


class Carriers:
    def __init__(self) -> None:
        self._since: dict[bytes, float] = {}

    def lasting(self, carriers: Collection[bytes], now: float) -> frozenset[bytes]:
        self._since = {key: self._since.get(key, now) for key in carriers}
        return frozenset(key for key, since in self._since.items() if now - since >= CARRYING_GRACE)


def warnings_for(
    people: Iterable[Person], carriers: Collection[bytes], names: Mapping[bytes, str]
) -> tuple[str, ...]:
    borrowed = (
        f"{person.name} has a key that you have not seen with that name ({person.fingerprint}). "
        "Compare fingerprints aloud."
        for person in people
        if person.new_key
    )
    carrying = (
        f"{name}'s computer carries the links between other players. If it leaves, they are cut off."
        for key, name in names.items()
        if key in carriers
    )
    return (*borrowed, *carrying)
