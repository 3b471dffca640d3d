"""A certificate made on this computer, for `--https`."""

from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

import trustme
from cryptography import x509

# Apple's devices refuse a server certificate that lasts more than 825 days.
_LIFETIME = timedelta(days=365)


def certificate_file(folder: Path, addresses: list[str]) -> Path:
    """A key and certificate in one file. It is kept while it fits, so each phone warns only once."""
    path = folder / "https.pem"
    addresses = ["127.0.0.1", *addresses]
    if not _still_fits(path, addresses):
        now = datetime.now(UTC)
        # The signing key is thrown away, so trusting this certificate trusts nothing else.
        issued = trustme.CA(organization_name="Last Bone").issue_cert(
            "localhost",
            *addresses,
            organization_name="Last Bone",
            not_before=now - timedelta(days=1),
            not_after=now + _LIFETIME,
        )
        path.touch(mode=0o600)
        issued.private_key_and_cert_chain_pem.write_to_path(str(path))
    return path


def _still_fits(path: Path, addresses: list[str]) -> bool:
    try:
        kept = x509.load_pem_x509_certificate(path.read_bytes())
    except (OSError, ValueError):
        return False
    names = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    covered = set(map(ip_address, addresses)) <= set(names.get_values_for_type(x509.IPAddress))
    return covered and kept.not_valid_after_utc > datetime.now(UTC) + timedelta(days=2)
