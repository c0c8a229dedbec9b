"""Each method's judge of words that have no entry."""

from collections.abc import Mapping

from lexc.runtime.engine.weighing.cswp_judge import CswpJudge
from lexc.runtime.engine.weighing.judge import Judge
from lexc.runtime.model.method import Method
from lexc.runtime.model.program import Program

AnyJudge = Judge | CswpJudge


def judge_for(method: Method, program: Program, corrected: Mapping[str, float] | None = None) -> AnyJudge:
    return Judge(program, corrected=corrected) if method.weighs else CswpJudge(program)
