"""Pulsar's broker.conf."""

import re
from random import Random

from ..model import Config, Key, Keys
from .layout import single_file, vary
from .values import ADDRESS, SECOND_ADDRESS, THIRD_ADDRESS, at_declared_limit, is_scalar, some, sound

BASE = {"clusterName": "west", "metadataStoreUrl": f"zk:{ADDRESS}", "advertisedAddress": "127.0.0.1"}
# Keys that a check past the harness's reach may refuse, or that switch on more services.
LEFT_OUT = re.compile(
    r"tls|functions|RunBookie|auth|sasl|kinit|Port$|BusyWait|websocket|packages|maxMessageSize|Rollover"
    r"|transaction|systemTopic|loadBalancer|loadManager|offload|Ensemble|Quorum",
    re.IGNORECASE,
)
# The keys that most real files set are drawn more often than the hundreds that few do.
COMMON = ("backlogQuota", "defaultRetention", "ttl", "managedLedgerCache", "allowAuto", "brokerDelete")
FLAGS = ("true", "false", "True", "yes")
INSIDE = f"in:pulsar://{SECOND_ADDRESS}"
FAMILIES: tuple[dict[str, tuple[object, ...]], ...] = (
    {
        "backlogQuotaDefaultLimitBytes": (-1, 0, 1073741823, 1073741824, 53687091200, "50G"),
        "defaultRetentionSizeInMB": (-1, 0, 1024, 10240),
    },
    {
        "backlogQuotaDefaultLimitSecond": (-1, 3599, 3600, 86400),
        "defaultRetentionTimeInMinutes": (-1, 0, 60, 10080, 2147483647),
    },
    {"backlogQuotaDefaultLimitGB": (-1, 0.5, 10, "10G"), "defaultRetentionSizeInMB": (0, 1024)},
    {
        "managedLedgerDefaultEnsembleSize": (0, 1, 2, 3, 3),
        "managedLedgerDefaultWriteQuorum": (0, 1, 2, 3, 3),
        "managedLedgerDefaultAckQuorum": (0, 1, 2, 2, 3),
    },
    {"authenticationEnabled": FLAGS, "authorizationEnabled": FLAGS},
    {"webServicePort": ("", 8080, 8081, "8080/tcp"), "brokerServicePort": (6650, 6651, '"6650"')},
    {"clusterName": ("", " ", "east ", '"east"', "east # main"), "superUserRoles": ("admin", "admin,", "")},
    {
        "advertisedListeners": (
            INSIDE,
            f"{INSIDE},out:pulsar://{THIRD_ADDRESS}",
            f"{INSIDE}, out:pulsar://{THIRD_ADDRESS}",
            f"{INSIDE},out:pulsar://{SECOND_ADDRESS}",
            f"pulsar://{SECOND_ADDRESS}",
            SECOND_ADDRESS,
            f"{INSIDE},",
            f"{INSIDE},in:pulsar://{THIRD_ADDRESS}",
            f"{INSIDE},in:pulsar+ssl://{THIRD_ADDRESS}",
            f"{INSIDE},in:pulsar+ssl://{THIRD_ADDRESS},in:http://{ADDRESS}",
            f"{INSIDE} # inside",
            f"in:{SECOND_ADDRESS}",
            f'"{INSIDE}"',
            "localhost",
        ),
        "internalListenerName": ("in", "in", "out"),
    },
    {
        "transactionLogBatchedWriteEnabled": ("true", "true", "false"),
        "transactionLogBatchedWriteMaxRecords": (9, 10, 512),
        "transactionLogBatchedWriteMaxSize": (131071, 131072, 4194304),
        "transactionLogBatchedWriteMaxDelayInMillis": (0, 1, 5),
    },
)


def generate(rng: Random, keys: Keys, _release: str) -> Config:
    roll = rng.random()
    if roll < 0.6:
        pool = [key for key in keys.values() if is_scalar(key) and not LEFT_OUT.search(key.name)]
        bounded = [key for key in pool if key.limits]
        common = [key for key in pool if key.name.startswith(COMMON)]
        entries = vary(rng, BASE, rng.choice((pool, pool, bounded, common)), _edge)
    else:
        settings = BASE | some(rng, 0.75, rng.choice(FAMILIES))
        if roll < 0.62:
            del settings["clusterName"]
        entries = list(settings.items())
    return single_file(rng, "broker.conf", entries)


def _edge(rng: Random, key: Key) -> str:
    return at_declared_limit(rng, key) if key.limits else sound(rng, key)
