"""What a server says of itself."""

from server.protocol.frames import PROTOCOL_VERSION
from server.protocol.lobby import Welcome
from server.services.host import Host
from server.services.lobby.card_data import summary


async def welcome(host: Host) -> Welcome:
    return Welcome(PROTOCOL_VERSION, host.signer.key, host.public_url, *await summary(host))
