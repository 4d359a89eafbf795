"""Exact odds, found by running the real rules down every branch."""

from pyrules.engine.work import finish
from pyrules.odds.actions import odds
from pyrules.odds.budget import TooHard
from pyrules.odds.fixed import Fixed
from pyrules.odds.outcomes import Odds

__all__ = ["Fixed", "Odds", "TooHard", "finish", "odds"]
