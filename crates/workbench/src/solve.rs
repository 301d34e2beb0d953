//! Answers one job, and tells the page how that goes.

use std::time::Duration;

use spreadlab_core::{Outcome, Search, Status};
use spreadlab_puzzle::{Lang, Method};
use spreadlab_render::internal::output::record;
use spreadlab_render::internal::page::result_data;
use spreadlab_render::internal::text::{figure, units};
use spreadlab_request::{
    Answered, Content, FrontEnd, Loaded, MapOptions, Question, Refusal, Request, Runs, Source,
    Subject, TimeLimit, Warning,
};

use crate::command::Command;
use crate::complaint::Complaint;
use crate::downloads::Finished;
use crate::feed::{Event, Feed};
use crate::job::{Job, Puzzle, Task};
use crate::listener::Listener;
use crate::shelf::{Held, Shelf};
use crate::{own, puzzle};

/// A job whose map is read.
struct Work<'a> {
    name: String,
    loaded: Loaded,
    options: MapOptions,
    held: Held,
    feed: &'a Feed,
    search_key: String,
    /// The outcome of the same search, if only its report has changed since.
    known: Option<&'a Outcome>,
}

/// `last` is the result that the page had before.
pub(crate) fn solve(
    job: Job,
    shelf: &Shelf,
    held: Held,
    feed: &Feed,
    last: Option<&Finished>,
) -> Result<Finished, Complaint> {
    let search_key = job.search_key()?;
    let same = last.filter(|it| it.search_key == search_key && it.is_current(&held));
    let options = shelf.limited(job.map.options);
    let work = Work {
        loaded: shelf.map(&held, &job.map.name, &options)?,
        name: job.map.name,
        options,
        held,
        feed,
        search_key,
        known: same.and_then(|it| outcome(&it.answered)),
    };
    Ok(match job.task {
        Task::Search { question, own } => work.search(*question, own)?,
        Task::Puzzle(puzzle) => work.puzzle(&puzzle)?,
    })
}

/// The last event of a job that has a result.
pub(crate) fn done(job: u64, finished: &Finished) -> Result<Event, Complaint> {
    let Some(outcome) = outcome(&finished.answered) else {
        return Err(Complaint::about(
            "question",
            "the workbench asks contain or cover",
        ));
    };
    let is_settled = |status: &Status| matches!(status, Status::Optimal(_) | Status::Infeasible(_));
    let is_proven =
        is_settled(&outcome.status) && outcome.curve.iter().all(|it| is_settled(&it.status));
    let seconds = outcome.elapsed.as_secs_f64();
    let words = match (finished.puzzle, is_proven) {
        (Some(_), true) => format!("The judge's answer is {}.", outcome.value().unwrap_or(-1.0)),
        (None, true) => format!("Proven in {seconds:.2} s."),
        (_, false) => format!("Stopped after {seconds:.0} s, with no proof."),
    };
    Ok(Event::Done {
        job,
        words,
        result: result_data(&finished.report()),
        command: finished.command.line()?,
        downloads: finished.names(),
        is_proven,
    })
}

fn outcome(answered: &Answered) -> Option<&Outcome> {
    match &answered.content {
        Content::Search(outcome) => Some(outcome),
        Content::Simulation(_) => None,
    }
}

impl Work<'_> {
    fn answer(&self, question: Question, listener: &mut Listener) -> Result<Answered, Refusal> {
        let map = self.options.clone();
        Request { map, question }.answer(Source::Loaded(self.loaded.clone()), listener)
    }

    /// The answer with no time to search. It has all of an answer but a good plan.
    fn first_answer(
        &self,
        question: &Question,
        listener: &mut Listener,
    ) -> Result<Answered, Refusal> {
        let mut question = question.clone();
        let search = match &mut question {
            Question::Contain(own) => &mut own.search,
            Question::Cover(own) => &mut own.search,
            Question::Simulate(_) => return self.answer(question, listener),
        };
        (search.curve, search.step) = (false, None);
        search.time_limit = TimeLimit(Some(Duration::ZERO));
        self.answer(question, listener)
    }

    fn search(self, mut question: Question, own: Option<Runs>) -> Result<Finished, Refusal> {
        let store = self.held.store();
        let own_cost = own
            .map(|own| self.try_own(&mut question, &own))
            .transpose()?;
        let (has_scenarios, has_curve) = match &question {
            Question::Contain(own) => (own.uncertainty.is_asked(), own.search.curve),
            Question::Cover(own) => (false, own.search.curve),
            Question::Simulate(_) => (false, false),
        };
        let quiet = &mut Listener::quiet(store.clone(), self.feed);
        let earlier = (!has_scenarios && self.known.is_none())
            .then(|| self.first_answer(&question, quiet))
            .transpose()?;
        let mut listener = Listener::heard(store.clone(), self.feed);
        listener.earlier = earlier.as_ref();
        listener.known = self.known;
        listener.has_curve = has_curve;
        let answered = self.answer(question.clone(), &mut listener)?;
        if let Some(cost) = own_cost
            && let Some(Status::Infeasible(_)) = outcome(&answered).map(|it| &it.status)
        {
            let text = format!(
                "the limit here is the cost of your own plan, {}; add to that plan, or clear it",
                figure(cost)
            );
            listener.warn(Warning {
                subject: None,
                file: None,
                text: &text,
            })?;
        }
        let map = (&self.name[..], &*answered.loaded.map);
        let command = Command::of_question(map, &self.options, &question, &store)?;
        Ok(Finished {
            answered,
            name: self.name,
            search_key: self.search_key,
            puzzle: None,
            command,
            held: self.held,
        })
    }

    /// Shows the user's plan, makes `question` ask for the best at the same cost, and returns that cost.
    fn try_own(&self, question: &mut Question, own: &Runs) -> Result<f64, Refusal> {
        let quiet = &mut Listener::quiet(self.held.store(), self.feed);
        let first = self.first_answer(&own::with_any_limit(question), quiet)?;
        let map = &first.loaded.map;
        let plan = own::places(map, own)?;
        let protected = outcome(&first).map_or(&[][..], |it| &it.protected);
        if let Some(outcome) = outcome(&first) {
            own::check(map, outcome, &plan, &quiet.barred)?;
        }
        let simulation = own::simulation(map, record(&first.report()), question, &plan)?;
        let tried = self.answer(simulation, quiet)?;
        let report = tried.report();
        let cost = record(&report).cost.given().map_or(0.0, |cost| cost.0);
        own::at_the_same_cost(question, cost);
        if let Content::Simulation(spread) = &tried.content {
            let score = own::score(question, spread, protected, units(&report));
            self.feed.send(&Event::Own {
                words: format!("{score}, at a cost of {}", figure(cost)),
                result: result_data(&report),
            });
        }
        Ok(cost)
    }

    fn puzzle(self, puzzle: &Puzzle) -> Result<Finished, Refusal> {
        let board = puzzle::board(&self.loaded.map, puzzle);
        let board = board.map_err(|fault| Subject::Value("question").refusal(fault))?;
        let mut listener = Listener::quiet(self.held.store(), self.feed);
        let outcome = board.outcome_in(Lang::En, Method::Fast, listener.watch(Search::new()))?;
        if let Some(own) = &puzzle.own {
            self.feed.send(&puzzle::tried(&board, &outcome, own)?);
        }
        Ok(Finished {
            answered: Answered {
                loaded: board.map().into(),
                inputs: Vec::new(),
                points: Vec::new(),
                telling: Default::default(),
                content: Content::Search(Box::new(outcome)),
            },
            name: self.name,
            search_key: self.search_key,
            puzzle: Some(board.problem()),
            command: puzzle::command(&board),
            held: self.held,
        })
    }
}
