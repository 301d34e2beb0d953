//! Answers one job, and tells the page how that goes.

use std::time::Duration;

use spreadlab_core::{Outcome, Search, Status};
use spreadlab_puzzle::{Lang, Method};
use spreadlab_render::internal::output::record;
use spreadlab_render::internal::page::result_data;
use spreadlab_render::internal::text::figure;
use spreadlab_request::{
    Answered, Content, FrontEnd, Loaded, MapOptions, Question, Refusal, Request, Runs, Source,
    Subject, TimeLimit,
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
}

pub(crate) fn solve(
    job: Job,
    shelf: &Shelf,
    held: Held,
    feed: &Feed,
) -> Result<Finished, Complaint> {
    let options = shelf.limited(job.map.options);
    let work = Work {
        loaded: shelf.map(&held, &job.map.name, &options)?,
        name: job.map.name,
        options,
        held,
        feed,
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
        if let Some(own) = own {
            self.try_own(&mut question, &own)?;
        }
        let has_scenarios =
            matches!(&question, Question::Contain(own) if own.uncertainty.is_asked());
        let quiet = &mut Listener::quiet(store.clone(), self.feed);
        let earlier = (!has_scenarios)
            .then(|| self.first_answer(&question, quiet))
            .transpose()?;
        let mut listener = Listener::heard(store.clone(), self.feed);
        listener.earlier = earlier.as_ref();
        let answered = self.answer(question.clone(), &mut listener)?;
        let map = (&self.name[..], &*answered.loaded.map);
        let command = Command::of_question(map, &self.options, &question, &store)?;
        Ok(Finished {
            answered,
            name: self.name,
            puzzle: None,
            command,
            files: self.held.files,
        })
    }

    /// Shows the user's plan, and makes `question` ask for the best at the same cost.
    fn try_own(&self, question: &mut Question, own: &Runs) -> Result<(), Refusal> {
        let quiet = &mut Listener::quiet(self.held.store(), self.feed);
        let first = self.first_answer(question, quiet)?;
        let map = &first.loaded.map;
        let plan = own::places(map, own)?;
        let protected = outcome(&first).map_or(&[][..], |it| &it.protected);
        if let Some(outcome) = outcome(&first) {
            own::check(map, outcome, question, &plan, &quiet.barred)?;
        }
        let simulation = own::simulation(map, record(&first.report()), question, &plan)?;
        let tried = self.answer(simulation, quiet)?;
        let report = tried.report();
        let cost = record(&report).cost.given().map_or(0.0, |cost| cost.0);
        own::at_the_same_cost(question, cost);
        if let Content::Simulation(spread) = &tried.content {
            self.feed.send(&Event::Own {
                words: format!(
                    "{}, at a cost of {}",
                    own::score(question, spread, protected),
                    figure(cost)
                ),
                result: result_data(&report),
            });
        }
        Ok(())
    }

    fn puzzle(self, puzzle: &Puzzle) -> Result<Finished, Refusal> {
        let board = puzzle::board(&self.loaded.map, puzzle);
        let board = board.map_err(|fault| Subject::Value("question").refusal(fault))?;
        let mut listener = Listener::quiet(self.held.store(), self.feed);
        let outcome = board.outcome_in(Lang::En, Method::Fast, listener.watch(Search::new()))?;
        Ok(Finished {
            answered: Answered {
                loaded: board.map().into(),
                inputs: Vec::new(),
                points: Vec::new(),
                telling: Default::default(),
                content: Content::Search(Box::new(outcome)),
            },
            name: self.name,
            puzzle: Some(board.problem()),
            command: puzzle::command(&board),
            files: self.held.files,
        })
    }
}
