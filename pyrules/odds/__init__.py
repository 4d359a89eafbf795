"""Exact odds, found by running the real rules down every branch."""

from pyrules.odds.actions import odds
from pyrules.odds.budget import TooHard
from pyrules.odds.fixed import Fixed
from pyrules.odds.outcomes import Odds
from pyrules.odds.work import finish

__all__ = ["Fixed", "Odds", "TooHard", "finish", "odds"]
